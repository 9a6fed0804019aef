/** Labels as `key=value,key=value`, the one form that OpenShift's node selector takes. */
export function formatSelector(labels: Record<string, string>): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(',');
}
