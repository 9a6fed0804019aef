/** Writes an ISO 8601 time or a timestamp in the viewer's locale and time zone. */
export function formatTime(time: string | number): string {
  return new Date(time).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'medium',
  });
}
