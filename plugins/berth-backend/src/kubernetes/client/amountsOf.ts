import { describeSize } from '@berth/backstage-plugin-berth-common';
import { ChangeableValues } from '@berth/backstage-plugin-berth-node';
import { parseQuantity } from './parseQuantity';

/** CPU and memory in one spelling, since the API server changes that of the input. */
export function amountsOf(
  { cpu, memory }: Record<string, string | undefined> = {},
  noun: string,
): ChangeableValues {
  const millicores = parseQuantity(cpu, { thousandths: true });
  return {
    [`CPU ${noun}`]: millicores ? describeCores(millicores) : undefined,
    [`Memory ${noun}`]: exactSize(memory),
  };
}

export function describeCores(millicores: number): string {
  return millicores === 1000 ? '1 core' : `${millicores / 1000} cores`;
}

/** Short where that loses nothing, so that a small change is not taken for none. */
export function exactSize(quantity?: string): string | undefined {
  const bytes = parseQuantity(quantity);
  if (!bytes) {
    return undefined;
  }
  const short = describeSize(bytes);
  const isExact =
    bytes % 10 ** 6 === 0 || (bytes % 2 ** 20 === 0 && !/\.\d\d/.test(short));
  return isExact ? short : `${short} (${bytes} bytes)`;
}
