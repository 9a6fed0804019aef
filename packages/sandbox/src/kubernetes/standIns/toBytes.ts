/** Reads a quantity such as `5Gi`, `2G` or `1e9`. */
export function toBytes(quantity: string): number {
  const [, number, prefix = '-', binary] =
    /^(.*?)(?:([kKMGTP])(i)?)?$/.exec(quantity) ?? [];
  const rank = 'KMGTP'.indexOf(prefix.toUpperCase()) + 1;
  return Number(number) * (binary ? 1024 : 1000) ** rank;
}
