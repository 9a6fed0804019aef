import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { Observation, RuleSubject } from '@berth/backstage-plugin-berth-node';
import { GracePeriodElapsed, observeKubernetes } from '../consumers/Consumers';
import { Server } from './Delivery';
import { WorkloadFacts } from './workloadRules';

// Of several clusters, the first of these decides.
const PRECEDENCE = ['unknown', 'starting', 'working', 'idle'] as const;

const WITHOUT_NAMES = {
  starting: 'Its server does not run yet.',
  working: 'Its server runs.',
};

export function observeWorkload({
  resource: { state },
  facts: { servers },
  gracePeriodElapsed,
}: RuleSubject<TapWorkload, WorkloadFacts>): Observation {
  const seen = servers.map(each => observeServer(each, gracePeriodElapsed));
  const health = PRECEDENCE.find(candidate =>
    seen.some(each => each?.health === candidate),
  );
  if (!health && state !== 'ready') {
    return {
      health: 'starting',
      summary: 'Its supply chain has not finished.',
    };
  }
  if (!health && servers.every(({ cluster }) => !cluster)) {
    return {
      health: 'unknown',
      summary:
        "Its supply chain has finished, and Berth sees no server for it in this cluster. It may be delivered to another, which an operator can name in Berth's runClusters.",
    };
  }
  const waiting = seen.flatMap(each => each?.waitingConsumers ?? []);
  return {
    health: health ?? 'unknown',
    summary: servers
      .map(
        ({ cluster = 'this cluster' }, index) =>
          seen[index]?.summary ?? `Berth sees no server for it on ${cluster}.`,
      )
      .join(' '),
    ...(waiting.length > 0 && { waitingConsumers: waiting }),
  };
}

/** Gives nothing where the Workload has not been delivered. */
function observeServer(
  { cluster, consumers, isDelivered, hidden }: Server,
  elapsed: GracePeriodElapsed,
): Observation | undefined {
  const words = { lead: 'Runs as', idle: 'It is scaled to no pods.' };
  const seen = observeKubernetes(consumers, words, elapsed);
  const { health, summary } = seen;
  if (health === 'idle' && !isDelivered) {
    return undefined;
  }
  if (!cluster || health === 'unknown') {
    return seen;
  }
  return hidden && health !== 'idle'
    ? { health, summary: `On ${cluster}: ${WITHOUT_NAMES[health]}` }
    : { ...seen, summary: `On ${cluster}: ${summary}` };
}
