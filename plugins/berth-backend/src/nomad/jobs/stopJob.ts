import { setTimeout } from 'node:timers/promises';
import {
  berthResourceDeletePermission,
  nomadJobStopOperation,
} from '@berth/backstage-plugin-berth-common';
import {
  createOperation,
  listInWords,
} from '@berth/backstage-plugin-berth-node';
import { JobServices } from './createJob';
import { findService } from './StoredService';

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
      return {
        resource: purge
          ? undefined
          : { type: 'nomad-service', ...target.place, id: name },
        checks: [{ name: 'change', run: () => ({ message }) }],
        async apply() {
          if (changed) {
            await writer.stopJob(job, { purge });
          }
          return { changed };
        },
        async readBack() {
          const deadline =
            Date.now() + Math.min(grace, LONGEST_WAIT_MILLISECONDS);
          while (await target.reader.hasAllocations(namespace, name)) {
            if (Date.now() >= deadline) {
              return {
                name: 'read-back',
                status: 'pending',
                message: `The job ${name} is ${outcome}, and its task has not ended yet. ${kept}`,
              };
            }
            await setTimeout(POLL_MILLISECONDS);
          }
          return {
            name: 'read-back',
            status: 'passed',
            message: `The job ${name} is ${outcome}. ${kept}`,
          };
        },
      };
    },
  });
