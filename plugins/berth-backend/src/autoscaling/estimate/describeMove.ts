export function describeCount(count: number): string {
  return `${count} ${count === 1 ? 'node' : 'nodes'}`;
}

/** Words a change of size, to follow "would". */
export function describeMove(from: number, to: number): string {
  if (to === from) return `stay at ${describeCount(from)}`;
  return `${to > from ? 'grow' : 'shrink'} from ${describeCount(from)} to ${to}`;
}
