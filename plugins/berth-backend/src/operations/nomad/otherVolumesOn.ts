import { listInWords } from '../../findings/listInWords';
import { Inventory } from '../../inventory/Inventory';
import { diskOf, isUuid } from '../../nomad/diskOf';
import { OperationContext } from '../Operation';
import { NomadTarget } from './NomadTargets';

/**
 * Names the volumes other than `id` that are on a disk, if any: in this region as it is now, and elsewhere as
 * the inventory has it. One of another namespace is not named. `unread` names the places that might hide one.
 */
export async function otherVolumesOn(
  disk: string,
  id: string,
  { place, reader }: NomadTarget,
  { inventory }: OperationContext,
): Promise<{ others?: string; unread?: string }> {
  const isElsewhere = ({
    cluster,
    region,
  }: {
    cluster: string;
    region?: string;
  }) => cluster !== place.cluster || region !== place.region;
  const here = (await reader.csiVolumes())
    .filter(
      volume =>
        diskOf(place, volume) === disk &&
        !(volume.id === id && volume.namespace === place.namespace),
    )
    .map(volume =>
      volume.namespace === place.namespace
        ? volume.id
        : 'a volume of another namespace',
    );
  const elsewhere = inventory
    .resources({})
    .filter(
      resource =>
        resource.type === 'nomad-csi-volume' &&
        isElsewhere(resource) &&
        resource.externalId.toLowerCase() === disk,
    )
    .map(() => 'a volume of another cluster or region');
  const unread = (isUuid(disk) ? unreadRegions(inventory) : [])
    .filter(
      each =>
        isElsewhere(each) &&
        (each.region !== undefined || each.cluster !== place.cluster),
    )
    .map(({ cluster, region }) =>
      region ? `${region} of ${cluster}` : cluster,
    );
  return {
    others: listInWords([...here, ...elsewhere]) || undefined,
    unread: listInWords(unread) || undefined,
  };
}

/** Without a region, the whole cluster. */
function unreadRegions(
  inventory: Inventory,
): Array<{ cluster: string; region?: string }> {
  const read = inventory
    .views()
    .flatMap(({ complete }) =>
      complete.filter(({ type }) => type === 'nomad-csi-volume'),
    );
  return inventory
    .statuses()
    .filter(({ kind }) => kind === 'nomad')
    .flatMap<{ cluster: string; region?: string }>(
      ({ name: cluster, regions = [] }) =>
        regions.length > 0
          ? regions.map(({ name }) => ({ cluster, region: name }))
          : [{ cluster }],
    )
    .filter(
      ({ cluster, region }) =>
        !read.some(
          scope => scope.cluster === cluster && scope.region === region,
        ),
    );
}
