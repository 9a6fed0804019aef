import { ConsumerStep } from '@berth/backstage-plugin-berth-common';
import {
  describeWait,
  isBlocked,
  Observation,
  observeConsumers,
  RuleSubject,
  Wait,
} from '@berth/backstage-plugin-berth-node';

type GracePeriodElapsed = RuleSubject['gracePeriodElapsed'];

/** Why a job waits, and what to do. */
export interface Diagnosis {
  /** Picks the rule. `elsewhere` is plainly not this volume, and `unexplained` may be. */
  reason:
    | 'unplaceable'
    | 'mount-failed'
    | 'driver'
    | 'conflict'
    | 'elsewhere'
    | 'unexplained';
  /** Continues "... cannot mount the volume, because". */
  cause?: string;
  remedy: string;
  command?: string;
}

export interface NomadWait extends Wait, Diagnosis {
  namespace: string;
  /** Absent when the viewer may not read the job. */
  group?: string;
  /** For a job that is not placed, the command that has Nomad try again. */
  evaluate?: string;
}

/** The jobs that want one volume. */
export interface Consumers {
  running: Array<{ name: string; node: string; namespace: string }>;
  waiting: NomadWait[];
  /** Set when Berth cannot read all that this rests on. It is a sentence that says what. */
  unread?: string;
}

export function blockedFor(
  reason: Diagnosis['reason'],
  { waiting }: Consumers,
  elapsed: GracePeriodElapsed,
): NomadWait[] {
  return waiting.filter(
    wait => wait.reason === reason && isBlocked(wait, elapsed),
  );
}

export function describeBlocked(wait: Wait & { cause?: string }): string {
  const { cause, message } = wait;
  return `${describeWait(wait)}${cause ? `, because ${cause}` : ''}.${message ? ` Nomad says: "${message}".` : ''}`;
}

export function observeJobs(
  { running, waiting, unread }: Consumers,
  words: { steps: ConsumerStep[]; lead?: string; idle: string },
  elapsed: GracePeriodElapsed,
): Observation {
  const seen = observeConsumers({ ...words, running, waiting }, elapsed);
  return unread ? { ...seen, health: 'unknown', summary: unread } : seen;
}

/** The same consumers, without a word about the jobs that the viewer may not read. */
export function hideConsumers(
  { running, waiting, unread }: Consumers,
  isReadable: (job: { namespace: string }) => boolean,
): Consumers {
  return {
    unread,
    running: running.map(each =>
      isReadable(each)
        ? each
        : {
            name: 'a job of another namespace',
            node: each.node,
            namespace: '',
          },
    ),
    waiting: waiting.map(wait => {
      const { kind, node, step, since, gracePeriods, reason } = wait;
      return isReadable(wait)
        ? wait
        : {
            ...{ kind, node, step, since, gracePeriods, reason },
            name: 'of another namespace',
            namespace: '',
            remedy: 'Ask someone who may read every namespace which job it is.',
          };
    }),
  };
}
