import { listInWords } from '../../findings/listInWords';
import { diskOf } from '../../nomad/diskOf';
import { OperationContext } from '../Operation';
import { NomadTarget } from './NomadTargets';

/**
 * Names the volumes other than `id` that are on a disk, if any: in this region as it is now,
 * and elsewhere as the inventory has it. One of another namespace is not named.
 */
export async function otherVolumesOn(
  disk: string,
  id: string,
  { place, reader }: NomadTarget,
  { inventory }: OperationContext,
): Promise<string | undefined> {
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
        (resource.cluster !== place.cluster ||
          resource.region !== place.region) &&
        resource.externalId.toLowerCase() === disk,
    )
    .map(() => 'a volume of another cluster or region');
  return listInWords([...here, ...elsewhere]) || undefined;
}
