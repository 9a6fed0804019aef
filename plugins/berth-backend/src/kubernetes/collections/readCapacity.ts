import { NodeCapacity } from '@berth/backstage-plugin-berth-common';
import { parseQuantity } from './parseQuantity';

export interface WireCapacity {
  cpu?: string;
  memory?: string;
}

/** What is not stated counts as nothing, as it does for the scheduler. */
export function readCapacity({ cpu, memory }: WireCapacity = {}): NodeCapacity {
  return {
    cpuMillis: parseQuantity(cpu, { thousandths: true }) ?? 0,
    memoryBytes: parseQuantity(memory) ?? 0,
  };
}
