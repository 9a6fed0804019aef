import { ObjectMeta } from '../sync/ObjectMeta';

/**
 * The latest moment at which a field can have got its value. Objects have no other record
 * of when a size was requested, and this one outlives a restart of the portal.
 */
export function changedAt(
  metadata: ObjectMeta,
  path: string[],
): number | undefined {
  const times = (metadata.managedFields ?? [])
    .filter(({ fieldsV1 }) =>
      path.reduce((fields, name) => Object(fields)[`f:${name}`], fieldsV1),
    )
    .flatMap(({ time }) => (time ? Date.parse(time) : []));
  return times.length > 0 ? Math.min(...times) : undefined;
}
