import { nomadCommand } from '../nomad/nomadCommand';
import { Rule } from '../Rule';
import { PoolSubject } from './PoolSubject';

export const autoscalerDown: Rule<PoolSubject> = ({
  pool: { id, job, namespace },
  autoscalerRuns,
  region,
}) =>
  job && autoscalerRuns === false
    ? {
        code: 'autoscaler-down',
        severity: 'critical',
        summary: `The autoscaler of the job ${job.id} is not running, so nothing scales ${id}.`,
        fix: {
          description:
            'See whether the job was stopped, has a count of 0, cannot be placed or has failed, and run it again.',
          command: nomadCommand('job status', { region, namespace }, job.id),
        },
      }
    : undefined;
