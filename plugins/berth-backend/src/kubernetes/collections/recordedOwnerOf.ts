import {
  ANNOTATION_OWNER,
  parseOwner,
} from '@berth/backstage-plugin-berth-common';
import { ObjectMeta } from '../sync/ObjectMeta';
import { LABEL_MANAGED } from '../write/managedMetadata';

/** The owner that Berth wrote on an object that it made. */
export function recordedOwnerOf({
  labels,
  annotations,
}: ObjectMeta): string | undefined {
  return labels?.[LABEL_MANAGED] === 'true'
    ? parseOwner(annotations?.[ANNOTATION_OWNER])
    : undefined;
}
