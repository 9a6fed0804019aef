import { WorkloadVolume } from '@berth/backstage-plugin-berth-common';
import { EntityLink } from '../links/EntityLink';

/** The name of a workload's claim, which is a link once the claim exists. */
export function ClaimName({ volume }: { volume: WorkloadVolume }) {
  return volume.entityRef ? (
    <EntityLink entityRef={volume.entityRef} name={volume.claimName} />
  ) : (
    <>{volume.claimName}</>
  );
}
