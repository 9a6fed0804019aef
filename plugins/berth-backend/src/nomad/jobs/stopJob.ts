import { setTimeout } from 'node:timers/promises';
import { ConflictError } from '@backstage/errors';
import {
  berthResourceDeletePermission,
  nomadJobStopOperation,
} from '@berth/backstage-plugin-berth-common';
import {
  createOperation,
  listInWords,
} from '@berth/backstage-plugin-berth-node';
import { RegionReader } from '../volumes/targets/RegionReader';
import { JobServices } from './createJob';
import { findService, WireStoredJob } from './StoredService';

// The task's kill_timeout.
const LONGEST_WAIT_MILLISECONDS = 30_000;
const POLL_MILLISECONDS = 500;

export const stopJob = ({ open, grace }: JobServices) =>
  createOperation({
    definition: nomadJobStopOperation,
    authorize: (input, { caller }) =>
      findService(input, berthResourceDeletePermission, { open, caller }),

    async plan(
      { name, namespace, purge },
      { volumes: { target }, job, service },
    ) {
      const writer = target.writer();
      const sources = service.mounts.map(({ source }) => source);
      const kept = `Its data stays in ${listInWords(sources, Infinity)}.`;
      const outcome = purge ? 'stopped and removed' : 'stopped';
      const changed = purge || !job.Stop;
      const message = changed
        ? `The job ${name} will be ${outcome}. ${kept}`
        : `The job ${name} is stopped already.`;
      let hasEnded = false;
      return {
        resource: purge
          ? undefined
          : { type: 'nomad-service', ...target.place, id: name },
        checks: [{ name: 'change', run: () => ({ message }) }],
        async apply() {
          if (!job.Stop) {
            await writer.stopJob(job);
          }
          // If a job is purged while its task runs, Nomad often keeps its volumes' claims for minutes.
          hasEnded = await waitForEnd(target.reader, job, grace);
          if (purge) {
            const latest = await target.reader.findJob<WireStoredJob>(
              namespace,
              name,
            );
            if (latest && !latest.Stop) {
              throw new ConflictError(
                `Berth did not remove the job ${name}, because someone else has just started it. Look at it, and run this again.`,
              );
            }
            await writer.purgeJob(name);
          }
          return { changed };
        },
        readBack: async () => ({
          name: 'read-back',
          status: hasEnded ? 'passed' : 'pending',
          message: `The job ${name} is ${outcome}${hasEnded ? '' : ', and its task has not ended yet'}. ${kept}`,
        }),
      };
    },
  });

/** Resolves to whether the job's task ended in time. */
async function waitForEnd(
  reader: RegionReader,
  { Namespace, ID }: WireStoredJob,
  grace: number,
): Promise<boolean> {
  const deadline = Date.now() + Math.min(grace, LONGEST_WAIT_MILLISECONDS);
  while (await reader.hasAllocations(Namespace, ID)) {
    if (Date.now() >= deadline) {
      return false;
    }
    await setTimeout(POLL_MILLISECONDS);
  }
  return true;
}
