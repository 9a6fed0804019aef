/**
 * The texts that a field sees from its place in the form: those at the top, of
 * any step, and over them those of each object or array item that holds it.
 * The form tells a field its place only by an id such as `root_volumes_0_size`.
 */
export function valuesAround(
  data: object | undefined,
  fieldId: string,
  dataId = 'root',
): Record<string, string | undefined> {
  const entries: Array<[string, unknown]> = Object.entries(data ?? {});
  const values: Record<string, string | undefined> = {};
  for (const [key, value] of entries) {
    if (value && typeof value === 'string') {
      values[key] = value;
    }
  }
  for (const [key, value] of entries) {
    const id = `${dataId}_${key}`;
    if (value && typeof value === 'object' && fieldId.startsWith(`${id}_`)) {
      Object.assign(values, valuesAround(value, fieldId, id));
    }
  }
  return values;
}
