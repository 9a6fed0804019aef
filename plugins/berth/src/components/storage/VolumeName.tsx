import { Volume } from '@berth/backstage-plugin-berth-common';
import { EntityLink } from '../links/EntityLink';

export function VolumeName({ volume }: { volume: Volume }) {
  // Two CSI volumes may share a name; a job asks for one by its id.
  const showId =
    volume.type === 'nomad-csi-volume' && volume.id !== volume.name;
  return (
    <span>
      <EntityLink entityRef={volume.entityRef} name={volume.name} />
      {showId && ` (${volume.id})`}
    </span>
  );
}
