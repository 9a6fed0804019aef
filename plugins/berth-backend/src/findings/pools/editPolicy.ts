import { Fix } from '@berth/backstage-plugin-berth-common';
import { nomadCommand } from '../nomad/nomadCommand';
import { PoolSubject } from './PoolSubject';

/** The fix of changing a policy's source. `change` is the start of a sentence, such as "Raise max". */
export function editPolicy(
  change: string,
  { pool, policy, unreadable, region }: PoolSubject,
): Fix {
  const file = (policy ?? unreadable)?.file;
  if (!pool.job) {
    return {
      description: `${change} in the file ${file}, and reload the autoscaler.`,
    };
  }
  return {
    description: `${change} in the template ${file} of the job ${pool.job.id}, and run the job again. To see the job:`,
    command: nomadCommand(
      'job inspect',
      { region, namespace: pool.namespace },
      pool.job.id,
    ),
  };
}
