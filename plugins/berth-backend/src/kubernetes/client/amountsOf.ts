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
    [`CPU ${noun}`]: millicores ? `${millicores / 1000} cores` : undefined,
    [`Memory ${noun}`]: exactSize(memory),
  };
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
