import { setTimeout } from 'node:timers/promises';
import {
  OperationCheck,
  Resource,
  ResourceIdentity,
  ServerState,
} from '@berth/backstage-plugin-berth-common';
import { OperationContext } from './Operation';

// Proxies commonly end a request after 60 seconds, and the checks and the write come first.
const LONGEST_FOLLOW_MILLISECONDS = 30_000;
const POLL_MILLISECONDS = 200;

type Seen = Resource<string> & ServerState;
type Outcome = Omit<OperationCheck, 'name'>;

interface FollowedServer {
  name: string;
  find(): Seen | undefined;
  version?: number;
  /** The names of the instances that the write replaces. */
  replaced: string[];
  grace: number;
}

/**
 * Call this before a write to a server, and what it gives after. That follows the server until it runs (`passed`),
 * it cannot (`failed`), or the time is up (`pending`): `berth.timing.grace`, and at most 30 seconds.
 * `version` is the one that was written, and `restarts` says whether the present instances must go.
 *
 * @alpha
 */
export function watchServer(
  identity: ResourceIdentity<string>,
  {
    findResource,
    grace,
  }: Pick<OperationContext, 'findResource'> & { grace: number },
): (written: {
  version?: number;
  restarts: boolean;
}) => Promise<OperationCheck> {
  const find = (): Seen | undefined => findResource(identity);
  const present = (find()?.instances ?? []).map(({ name }) => name);
  return ({ version, restarts }) =>
    follow({
      name: identity.id,
      find,
      version,
      grace,
      replaced: restarts ? present : [],
    });
}

async function follow(server: FollowedServer): Promise<OperationCheck> {
  const longest = Math.min(server.grace, LONGEST_FOLLOW_MILLISECONDS);
  // A program that crashes runs for a moment, and a pod that fits nowhere may get a new node.
  const believedAfter = { passed: longest / 6, failed: longest / 2 };
  const started = Date.now();
  let outcome = judge(server);
  let since = started;
  let failure: Outcome | undefined;
  while (Date.now() - started < longest) {
    const { status } = outcome;
    if (
      (status === 'passed' || status === 'failed') &&
      Date.now() - since >= believedAfter[status]
    ) {
      return { name: 'start', ...outcome };
    }
    failure = status === 'failed' ? outcome : failure;
    await setTimeout(POLL_MILLISECONDS);
    outcome = judge(server);
    since = outcome.status === status ? since : Date.now();
  }
  if (outcome.status !== 'passed') {
    return { name: 'start', ...outcome };
  }
  const also = failure ? ` Before that: ${failure.message}` : '';
  return {
    name: 'start',
    status: 'pending',
    message: `${server.name} has only just started. Its page shows whether it stays up.${also}`,
  };
}

function judge({ name, find, version = 0, replaced }: FollowedServer): Outcome {
  const pending = (detail: string): Outcome => ({
    status: 'pending',
    message: `${name} is still starting. ${detail} Its page shows how it goes on.`,
  });
  const seen = find();
  if (!seen || (seen.version ?? 0) < version) {
    return pending('Berth does not see the change yet.');
  }
  const { instances = [], health, healthSummary } = seen;
  const fresh = instances.filter(each => !replaced.includes(each.name));
  const isReplaced = fresh.length === instances.length;
  const problem =
    (isReplaced && problemOf(seen)) ||
    fresh.find(({ state }) => state === 'failing')?.message;
  if (problem) {
    return { status: 'failed', message: `${name} does not run. ${problem}` };
  }
  if (health === 'idle') {
    return { status: 'not-checked', message: `${name}: ${healthSummary}` };
  }
  if (health !== 'working') {
    return pending(
      fresh.find(({ message }) => message)?.message ??
        (health === 'failing' ? 'The old version fails.' : `${healthSummary}`),
    );
  }
  return isReplaced && fresh.length > 0
    ? { status: 'passed', message: `${name} is running. ${healthSummary}` }
    : pending('Berth does not see the new version run yet.');
}

function problemOf({ health, findings, waitingConsumers = [] }: Seen) {
  const [worst] = findings;
  if (health === 'failing') {
    return `${worst.summary} ${worst.fix.description}`;
  }
  // A pod that admission refuses never becomes an instance.
  const refused = waitingConsumers.find(
    ({ steps: [first], message }) =>
      message && first.name === 'create' && first.state !== 'done',
  );
  return refused && `Its pod is refused: "${refused.message}".`;
}
