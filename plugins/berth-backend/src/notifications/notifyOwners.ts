import { groupBy } from '../inventory/groupBy';
import { advanceLedger, Observation } from './advanceLedger';
import { composeNotification } from './composeNotification';
import { Courier } from './Courier';
import { LedgerStore } from './LedgerStore';

/** One check of one cluster: records what it has, and sends each owner at most one notification. */
export async function notifyOwners(options: {
  observation: Observation;
  store: LedgerStore;
  courier: Courier;
  absencesToResolve: number;
  /** Those of the owners that a notification would reach. */
  reachable(owners: string[]): Promise<Set<string>>;
  signal: AbortSignal;
}): Promise<void> {
  const { observation, store, courier, absencesToResolve, signal } = options;
  const ledger = advanceLedger(
    await store.load(),
    observation,
    absencesToResolve,
  );
  if (!(await store.save(ledger)) || !courier.available) {
    return;
  }

  const untold = ledger.entries.flatMap(entry => {
    const { entityRef, code, owner, state } = entry;
    const resource = observation.records.get(entityRef)?.resource;
    const holds =
      state !== 'told' &&
      resource?.owner === owner &&
      !resource.stale &&
      resource.findings.some(
        found => found.code === code && found.severity === 'critical',
      );
    return holds ? [{ entry, resource, code }] : [];
  });
  // What was first seen just now goes along with what is due, so that a burst makes few notifications.
  const due = [...groupBy(untold, ({ entry }) => entry.owner)].filter(
    ([, news]) => news.some(({ entry }) => entry.state === 'due'),
  );
  if (due.length === 0) {
    return;
  }

  const reachable = await options.reachable(due.map(([owner]) => owner));
  for (const [owner, news] of due) {
    if (signal.aborted || !courier.available) {
      break;
    }
    const payload = {
      ...composeNotification(news),
      scope: ledger.scopes[owner],
    };
    if (reachable.has(owner) && (await courier.send(owner, payload))) {
      news.forEach(({ entry }) => Object.assign(entry, { state: 'told' }));
      delete ledger.scopes[owner];
    }
  }
  await store.save(ledger);
}
