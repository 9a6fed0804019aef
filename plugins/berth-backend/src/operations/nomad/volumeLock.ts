/** The lock of a volume, by the name that jobs use for it. It leaves out the region, which an input may too. */
export function volumeLock({
  cluster,
  namespace,
  id,
}: {
  cluster: string;
  namespace: string;
  id: string;
}): string {
  return JSON.stringify(['nomad-volume', cluster, namespace, id]);
}
