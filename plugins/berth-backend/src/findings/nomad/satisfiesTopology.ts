/** As Nomad's scheduler decides: the node has every segment of one of the volume's topologies. */
export function satisfiesTopology(
  node: Record<string, string>,
  topologies: Array<Record<string, string>>,
): boolean {
  return (
    topologies.length === 0 ||
    topologies.some(segments =>
      Object.entries(segments).every(([key, value]) => node[key] === value),
    )
  );
}
