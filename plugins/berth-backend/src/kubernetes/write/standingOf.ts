import { ANNOTATION_OWNER } from '@berth/backstage-plugin-berth-common';
import { parseQuantity } from '../collections/parseQuantity';
import { PROJECT_ANNOTATIONS } from '../projects/placementKeys';
import { LABEL_MANAGED } from './managedMetadata';
import { describeManifest, Manifest } from './Manifest';

// A colleague may finish what someone else began.
const REQUESTER = `metadata.annotations.${PROJECT_ANNOTATIONS.requester}`;

/** How what a cluster holds under a name stands to what Berth would put there. */
export type Standing =
  | { state: 'absent' }
  | { state: 'same' }
  | { state: 'conflict'; reason: string };

export interface StoredObject {
  metadata?: Partial<Manifest['metadata']> & { deletionTimestamp?: string };
}

/** A reason names fields of the manifest, and never a value of the stored object. */
export function standingOf(
  manifest: Manifest,
  stored: StoredObject | undefined,
): Standing {
  if (!stored) {
    return { state: 'absent' };
  }
  const conflict = (why: string): Standing => ({
    state: 'conflict',
    reason: `${describeManifest(manifest)} ${why}`,
  });
  const { labels, annotations, deletionTimestamp } = stored.metadata ?? {};
  if (
    labels?.[LABEL_MANAGED] !== 'true' ||
    annotations?.[ANNOTATION_OWNER] !==
      manifest.metadata.annotations?.[ANNOTATION_OWNER]
  ) {
    return conflict(
      'already exists, and Berth did not make it for this owner. Choose another name.',
    );
  }
  if (deletionTimestamp) {
    return conflict('is being deleted. Try again when it is gone.');
  }
  // The server respells quantities (1.5Gi as 1536Mi), so a quota or limit range is compared by its keys.
  const fields = differences(manifest, stored, '').filter(
    ({ path, absent }) =>
      path !== REQUESTER &&
      (absent || !/^spec\.(hard|limits\.\d+)\./.test(path)),
  );
  return fields.length === 0
    ? { state: 'same' }
    : conflict(
        `exists, and differs from this input in ${fields.map(({ path }) => path).join(', ')}. Repeat the input that made it, or choose another name.`,
      );
}

// Fields that only the stored object has are the server's defaults, or others' additions.
function differences(
  wanted: unknown,
  stored: unknown,
  path: string,
): Array<{ path: string; absent: boolean }> {
  if (wanted === undefined || wanted === stored) {
    return [];
  }
  // The server respells sizes.
  if (
    /\.(requests|limits)\.(memory|storage)$/.test(path) &&
    parseQuantity(String(wanted)) === parseQuantity(String(stored))
  ) {
    return [];
  }
  if (
    typeof wanted !== 'object' ||
    typeof stored !== 'object' ||
    (Array.isArray(wanted) && wanted.length !== Object(stored).length)
  ) {
    return [{ path, absent: stored === undefined }];
  }
  return Object.entries(wanted ?? {}).flatMap(([key, value]) =>
    differences(value, Object(stored)[key], path ? `${path}.${key}` : key),
  );
}
