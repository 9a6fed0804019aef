import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { CsiVolumeSubject, HostVolumeSubject } from './subjects';

export const unused: Rule<CsiVolumeSubject | HostVolumeSubject> = ({
  volume,
  knowsAllUsers,
  blockedGroups,
  region,
}) => {
  if (!knowsAllUsers || volume.users.length + blockedGroups.length > 0) {
    return undefined;
  }
  const { id, namespace } = volume;
  const isCsi = volume.type === 'nomad-csi-volume';
  const isStatic = !isCsi && volume.provisioning === 'static';
  return {
    code: 'unused',
    severity: 'info',
    summary: `No job claims or refers to ${isCsi ? id : volume.name}.`,
    // The command only looks: unused data may still be wanted.
    fix: isStatic
      ? {
          description:
            "If nobody needs its data, remove the host_volume block from the client's configuration.",
          command: nomadCommand(
            'node status -verbose',
            { region },
            volume.node?.id ?? '',
          ),
        }
      : {
          description:
            'Mount it in a job. If nobody needs its data, deleting it frees the space.',
          command: nomadCommand(
            'volume status',
            { region, namespace, type: isCsi ? 'csi' : 'host' },
            id,
          ),
        },
  };
};
