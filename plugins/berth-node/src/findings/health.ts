import {
  ConsumerStep,
  Health,
  ServerInstance,
  WaitingConsumer,
} from '@berth/backstage-plugin-berth-common';
import { RuleSubject } from './Rule';
import { listInWords, plainText } from './text';

const MOST_CONSUMERS = 10;
const LONGEST_MESSAGE = 500;

/**
 * What a source sees of a resource. Berth makes that `failing` when a finding says so,
 * and `unknown` when the resource is stale.
 *
 * @alpha
 */
export interface Observation {
  health: Exclude<Health, 'failing'>;
  /** What was seen, or why nothing could be, as a sentence. */
  summary: string;
  waitingConsumers?: WaitingConsumer[];
}

/**
 * A consumer that does not run, and where it stands.
 *
 * @alpha
 */
export interface Wait extends Omit<WaitingConsumer, 'steps'> {
  step: ConsumerStep;
  /** When it reached that step, in milliseconds since 1970. */
  since: number;
  /** For how many grace periods it is normal to wait there. 0 when the cluster has reported an error that will not pass. */
  gracePeriods: number;
}

/**
 * Whether a consumer has waited for longer than is normal.
 *
 * @alpha
 */
export function isBlocked(
  { since, gracePeriods }: Wait,
  gracePeriodElapsed: RuleSubject['gracePeriodElapsed'],
): boolean {
  return gracePeriods === 0 || gracePeriodElapsed(since, gracePeriods);
}

const GOALS: Record<ConsumerStep, string> = {
  create: 'create its pods',
  schedule: 'be scheduled',
  place: 'be placed',
  claim: 'claim the volume',
  attach: 'attach the volume',
  mount: 'mount the volume',
  start: 'start',
  deploy: 'finish its deployment',
};

/**
 * Begins a sentence about a consumer, such as "The pod db-0 on node-1 cannot mount the volume".
 *
 * @alpha
 */
export function describeWait(
  { kind, name, node, step }: Wait,
  verb: 'cannot' | 'waits to' = 'cannot',
): string {
  return `The ${kind} ${name}${node ? ` on ${node}` : ''} ${verb} ${GOALS[step]}`;
}

/**
 * A pod or an allocation that does not run, as its server shows it. `speaker` is who is quoted, such as Nomad.
 *
 * @alpha
 */
export function instanceOf(wait: Wait, speaker: string): ServerInstance {
  const { name, node, uiUrl, message, gracePeriods } = wait;
  // Steps that are allowed longer are those whose messages tell of progress.
  const isFailing =
    gracePeriods === 0 || (gracePeriods <= 1 && Boolean(message));
  const quote = message
    ? ` ${speaker} says: "${plainText(message, LONGEST_MESSAGE)}".`
    : '';
  return {
    name,
    node,
    uiUrl,
    state: isFailing ? 'failing' : 'starting',
    message: `It ${isFailing ? 'cannot' : 'waits to'} ${GOALS[wait.step]}.${quote}`,
  };
}

/**
 * A resource's health from what its consumers do.
 *
 * @alpha
 */
export function observeConsumers(
  consumers: {
    running: Array<{ name: string; node?: string }>;
    waiting: Wait[];
    /** The steps of this system, in order. */
    steps: ConsumerStep[];
    /** Begins the sentence about those that run. By default it is "Mounted by". */
    lead?: string;
    /** The sentence for when there is no consumer. */
    idle: string;
  },
  gracePeriodElapsed: RuleSubject['gracePeriodElapsed'],
): Observation {
  const { running, waiting, steps, lead = 'Mounted by', idle } = consumers;
  if (waiting.length === 0) {
    const names = running.map(({ name, node }) =>
      node ? `${name} on ${node}` : name,
    );
    return names.length > 0
      ? { health: 'working', summary: `${lead} ${listInWords(names)}.` }
      : { health: 'idle', summary: idle };
  }
  const blocked = new Set(
    waiting.filter(wait => isBlocked(wait, gracePeriodElapsed)),
  );
  const shown = [...new Set([...blocked, ...waiting])].slice(0, MOST_CONSUMERS);
  return {
    health: 'starting',
    summary: `${describeWait(shown[0], blocked.size > 0 ? 'cannot' : 'waits to')}.`,
    waitingConsumers: shown.map(wait => {
      const { kind, name, node, uiUrl, message, step } = wait;
      const at = steps.indexOf(step);
      const states = [
        'done',
        blocked.has(wait) ? 'failed' : 'waiting',
        'not-reached',
      ] as const;
      return {
        kind,
        name,
        node,
        uiUrl,
        message: message && plainText(message, LONGEST_MESSAGE),
        steps: steps.map((each, index) => ({
          name: each,
          state: states[Math.sign(index - at) + 1],
        })),
      };
    }),
  };
}
