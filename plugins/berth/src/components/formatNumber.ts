/** Writes a number in the viewer's locale, with at most one decimal above 1. */
export function formatNumber(value: number): string {
  return value.toLocaleString(
    undefined,
    Math.abs(value) < 1
      ? { maximumSignificantDigits: 2 }
      : { maximumFractionDigits: 1 },
  );
}
