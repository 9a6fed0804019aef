/** A project is in its own namespace, so that rules about that namespace cover it. */
export function projectIdentity(cluster: string, name: string) {
  const type = 'restricted-project' as const;
  return { type, cluster, namespace: name, id: name };
}
