import { Reclaimable } from '@berth/backstage-plugin-berth-common';
import { z } from 'zod';
import { entityRefSchema, routesWith } from '../../builtIn/ReadRoute';
import { StoredRecord, VolumeRecords } from './VolumeRecords';

interface Services {
  records: VolumeRecords;
  clusters: Array<{ name: string; regionsWithDisk(disk: string): string[] }>;
}

export const reclaimableRoute = routesWith<Services>()({
  id: 'listReclaimable',
  path: 'reclaimable',
  summary:
    'Storage that is paid for and unused: the kept disks of deleted Nomad volumes',
  query: z.strictObject({
    entityRef: entityRefSchema()
      .optional()
      .describe('Only those of this owner'),
    owner: entityRefSchema('group')
      .optional()
      .describe('Only those of this group or user'),
    cluster: z.string().optional().describe('Only those in this cluster'),
    namespace: z.string().optional().describe('Only those in this namespace'),
    search: z
      .string()
      .max(200)
      .trim()
      .toLowerCase()
      .default('')
      .describe(
        'Only those with this text in the name, id or namespace, in any case',
      ),
    limit: z.coerce
      .number()
      .int()
      .min(1)
      .max(500)
      .default(100)
      .describe('The most items on a page'),
    cursor: z.coerce
      .number()
      .int()
      .default(0)
      .describe('The nextCursor of the page before'),
  }),
  async answer({ query, viewer }, { records, clusters }) {
    const { limit, cursor, search } = query;
    const isWanted = (item: Reclaimable) =>
      [query.owner, query.entityRef].every(
        ref => item.owner === (ref ?? item.owner),
      ) &&
      item.cluster === (query.cluster ?? item.cluster) &&
      item.namespace === (query.namespace ?? item.namespace) &&
      [item.name, item.id, item.namespace].some(text =>
        text.toLowerCase().includes(search),
      );
    const found = (await records.keptDisks())
      .filter(
        ({ serial, address, owner, disk }) =>
          serial > cursor &&
          viewer.mayRead({ ...address, type: 'nomad-csi-volume', owner }) &&
          clusters.some(({ name }) => name === address.cluster) &&
          // It may have been registered again outside Berth.
          clusters.every(
            cluster => cluster.regionsWithDisk(disk!).length === 0,
          ),
      )
      .map(record => ({ serial: record.serial, item: toItem(record) }))
      .filter(({ item }) => isWanted(item));
    return {
      items: found.slice(0, limit).map(({ item }) => item),
      nextCursor:
        found.length > limit ? String(found[limit - 1].serial) : undefined,
    };
  },
});

function toItem({ address, owner, spec, kept }: StoredRecord): Reclaimable {
  const { cluster, region, namespace, id } = address;
  return {
    kind: 'kept-disk',
    id: spec!.externalId!,
    name: id,
    pluginId: spec!.pluginId,
    ...{ cluster, region, namespace, owner },
    capacityBytes: kept?.capacityBytes ?? spec!.minBytes,
    unusedSince: kept && new Date(kept.since).toISOString(),
  };
}
