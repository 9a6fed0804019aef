import { OperationCheck } from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { diskOf } from '../../nomad/diskOf';
import { VolumeRecords } from '../../store/VolumeRecords';
import { NomadTarget } from './NomadTargets';
import { Registration } from './Registration';

/** The registration of a CSI volume, and what its plan has in common with any other. */
export async function csiRegistration(options: {
  id: string;
  request: object;
  target: NomadTarget;
  records: VolumeRecords;
}) {
  const {
    id,
    request,
    records,
    target: { place, reader },
  } = options;
  const registration = await Registration.open({
    records,
    request,
    address: { ...place, type: 'csi', id },
    async findOccupant() {
      const volume = await reader.findCsiVolume(place.namespace, id);
      return (
        volume && {
          disk: diskOf(place, volume),
          name: volume.name,
          createIndex: volume.createIndex,
        }
      );
    },
  });
  return {
    registration,
    entityRef: entityRefOf({ ...place, type: 'nomad-csi-volume', id }),
    async readBack(): Promise<OperationCheck> {
      const volume = await reader.findCsiVolume(place.namespace, id);
      return volume
        ? {
            name: 'read-back',
            status: 'passed',
            message: `Nomad has ${id}, on the disk ${volume.externalId}.`,
          }
        : {
            name: 'read-back',
            status: 'failed',
            message: `${id} has been removed again outside Berth.`,
          };
    },
  };
}
