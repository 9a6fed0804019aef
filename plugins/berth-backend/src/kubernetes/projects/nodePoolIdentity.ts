export function nodePoolIdentity(cluster: string, name: string) {
  const type = 'kubernetes-node-pool' as const;
  return { type, cluster, id: name };
}
