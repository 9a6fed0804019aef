import { Rule } from '../Rule';
import { explainPlacementFailure } from './explainPlacementFailure';
import { nomadCommand } from './nomadCommand';
import { VolumeSubject } from './subjects';

export const jobUnplaceable: Rule<VolumeSubject> = ({
  volume,
  blockedGroups: [blocked, ...others],
  region,
}) => {
  if (!blocked) {
    return undefined;
  }
  const { cause, remedy } = explainPlacementFailure(blocked);
  const more =
    others.length > 0
      ? ` (${others.length} more ${others.length === 1 ? 'group is' : 'groups are'} blocked too)`
      : '';
  return {
    code: 'job-unplaceable',
    severity: 'critical',
    summary: `The group ${blocked.group} of the job ${blocked.job} wants ${volume.type === 'nomad-csi-volume' ? volume.id : volume.name} and cannot be placed, because ${cause}${more}.`,
    fix: {
      description: remedy,
      command: nomadCommand(
        'job status',
        { region, namespace: blocked.namespace },
        blocked.job,
      ),
    },
  };
};
