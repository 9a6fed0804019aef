import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { CsiVolumeSubject } from './subjects';

export const claimStuck: Rule<CsiVolumeSubject> = ({
  volume,
  stuckClaims: [claim],
  region,
}) => {
  if (!claim) {
    return undefined;
  }
  const { id, namespace } = volume;
  const allocation = claim.allocationId.slice(0, 8);
  const holder = claim.job
    ? `${allocation} of ${claim.job}, which has finished`
    : `${allocation}, which no longer exists`;
  return {
    code: 'claim-stuck',
    severity: 'critical',
    summary: `${id} is still claimed by the allocation ${holder}, so its disk may not be free for the next one.`,
    fix: claim.nodeId
      ? {
          description:
            "Detach it from the allocation's node. Nomad may answer 'Unknown allocation' and still release it. If the claim stays, the plugin's log says why.",
          command: nomadCommand(
            'volume detach',
            { region, namespace },
            id,
            claim.nodeId,
          ),
        }
      : {
          description:
            'Have Nomad try the release again. If the claim stays, run nomad volume detach with the node that the disk is attached to; it may report an error and still work.',
          command: nomadCommand('system gc', { region }),
        },
  };
};
