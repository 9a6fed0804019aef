import { hashOf } from '@berth/backstage-plugin-berth-node';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** A UUID is one disk under any plugin of any cluster. An id like `data` may be another disk in each storage. */
export function diskOf(
  place: { cluster: string; region: string },
  volume: { pluginId: string; externalId: string },
): string {
  const { pluginId, externalId } = volume;
  return isUuid(externalId)
    ? externalId.toLowerCase()
    : hashOf(place.cluster, place.region, pluginId, externalId);
}

/** Whether two volumes of one external id mount different data all the same. */
export function areDifferentShares(one?: string, other?: string): boolean {
  return one !== undefined && other !== undefined && one !== other;
}
