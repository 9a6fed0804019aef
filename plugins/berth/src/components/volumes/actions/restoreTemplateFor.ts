import {
  NomadCsiVolume,
  VolumeSnapshot,
} from '@berth/backstage-plugin-berth-common';
import { PrefilledTemplate } from './templateFor';

const GIB = 2 ** 30;

/** The template that makes a new volume, large enough for the snapshot, beside its source. */
export function restoreTemplateFor(
  snapshot: VolumeSnapshot,
  volume: NomadCsiVolume,
): PrefilledTemplate {
  const { cluster, region, namespace, owner, plugin } = volume;
  // A volume never shrinks, so none of its snapshots is larger than it.
  const bytes = snapshot.sizeBytes ?? volume.capacityBytes;
  return {
    name: 'nomad-volume',
    values: {
      cluster,
      region,
      namespace,
      owner,
      plugin: plugin.id,
      snapshotId: snapshot.id,
      size: bytes ? `${Math.ceil(bytes / GIB)}Gi` : undefined,
    },
  };
}
