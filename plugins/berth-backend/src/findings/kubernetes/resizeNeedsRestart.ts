import { resizeProgressOf } from '../../kubernetes/resizers/resizeProgressOf';
import { ClaimFacts } from '../../kubernetes/resources/ClaimFacts';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { describeGrowth } from './describeGrowth';
import { kubectl } from './kubectl';

export const resizeNeedsRestart: Rule<ClaimFacts> = facts => {
  const { claim, pods, outlasted } = facts;
  const progress = resizeProgressOf(facts);
  if (progress?.stage !== 'needs-mount' || !pods) {
    return undefined;
  }
  const running = pods.filter(pod => pod.phase === 'Running' && !pod.deleting);
  const command = kubectl(claim, 'describe', 'pvc', claim.name);
  if (pods.length === 0) {
    return {
      code: 'resize-needs-restart',
      severity: 'info',
      summary: `${describeGrowth(claim)} will finish when a pod mounts it.`,
      fix: {
        description: 'Start a pod that mounts it. The file system grows then.',
        command,
      },
    };
  }
  // An online expansion passes through this state too, until the kubelet gets to it.
  if (
    running.length === 0 ||
    !outlasted(Math.max(progress.since, ...running.map(pod => pod.placedAt)))
  ) {
    return undefined;
  }
  const [{ workload }] = running;
  return {
    code: 'resize-needs-restart',
    severity: 'warning',
    summary: `${describeGrowth(claim)} has grown the disk, but the file system waits for a restart of ${listInWords(running.map(pod => pod.name))}.`,
    fix: workload
      ? {
          description: 'Restart the workload at a time that suits its users.',
          command: kubectl(claim, 'rollout', 'restart', workload),
        }
      : {
          description:
            'Stop the pod and start it again at a time that suits its users.',
          command,
        },
  };
};
