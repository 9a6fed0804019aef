/** As Nomad's scheduler decides: the node has every segment of one of the volume's topologies and, on an older Nomad, no other. */
export function satisfiesTopology(
  node: Record<string, string>,
  topologies: Array<Record<string, string>>,
  { exactTopology }: { exactTopology?: boolean } = {},
): boolean {
  return (
    topologies.length === 0 ||
    topologies.some(segments =>
      Object.keys(exactTopology ? { ...node, ...segments } : segments).every(
        key => node[key] === segments[key],
      ),
    )
  );
}

/** Whether some node could have one of the topologies, since it uses only keys that nodes advertise. */
export function hasKnownKeys(
  topologies: Array<Record<string, string>>,
  advertised: Array<Record<string, string>>,
): boolean {
  const keys = new Set(advertised.flatMap(Object.keys));
  return topologies.some(segments =>
    Object.keys(segments).every(key => keys.has(key)),
  );
}

export const spellSegments = (segments: Record<string, string>) =>
  Object.entries(segments)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ');
