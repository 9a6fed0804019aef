import { describeSize } from '@berth/backstage-plugin-berth-common';
import {
  Check,
  CheckResult,
  hasStatus,
  listInWords,
} from '@berth/backstage-plugin-berth-node';
import { describeCores } from '../../client/amountsOf';
import { ClusterWriter, isNotReady } from '../../client/ClusterWriter';
import { KubernetesTarget } from '../../client/KubernetesTargets';
import { Manifest } from '../../client/Manifest';
import { parseQuantity } from '../../client/parseQuantity';
import { trialPod } from '../../projects/trialPod';
import { toOneLine } from '../../sync/collections/KubernetesCollectionSpec';
import { paramOf, Program, programOf, StoredServer } from '../StoredServer';
import { Destination } from './findDestinations';

const UNSTATED = /failed quota: (\S+): must specify (.+)/;
const EXCEEDED =
  /exceeded quota: (\S+), requested: (\S+), used: (\S+), limited: (\S+)/;
const OUT_OF_RANGE =
  /(?:maximum|minimum) \w+ usage per .*|\w+ max limit to request ratio .*/;
const ABOVE_LIMIT = /must be less than or equal to (\w+) limit/;
const NO_ACCOUNT = /serviceaccount "(?!default")(.+)" not found/;

interface Trial {
  /** As it will be written. */
  server: Manifest;
  /** As it is now, if its pod will make room for the new one. */
  replaces?: StoredServer;
  target: KubernetesTarget;
  writer: ClusterWriter;
  destinations: Destination[];
}

/** A cluster accepts a Deployment or a Workload whose pods it will never admit. So this sends it such a pod, as a dry run. */
export function podCheck(trial: Trial): Check {
  return { name: 'pod', optional: true, run: () => tryPod(trial) };
}

async function tryPod(trial: Trial): Promise<CheckResult> {
  const { target, writer, destinations } = trial;
  const server = trial.server as StoredServer;
  if (!destinations.some(each => each.target === target && !each.buildsOnly)) {
    return {
      notChecked: true,
      message:
        'The server runs on another cluster, where Berth cannot try its pod.',
    };
  }
  try {
    await writer.tryOut(await podOf(server, target));
  } catch (error) {
    if (!hasStatus(error, 400, 403, 422)) {
      throw error;
    }
    const problems = explain(error.message, trial);
    const words = `"${toOneLine(error.message)}"`;
    // Only a supply chain knows the rest of its pod, so other objections to Berth's guess prove nothing.
    if (!problems && (isNotReady(error) || server.kind === 'Workload')) {
      return {
        notChecked: true,
        message: `Berth could not try the server's pod: ${words}.`,
      };
    }
    if (problems?.length !== 0) {
      return {
        failure: 'invalid',
        message:
          problems?.join(' ') ??
          `The cluster would refuse the server's pod: ${words}. Change the input to suit, or ask the platform team about that policy.`,
      };
    }
  }
  return { message: "The cluster would admit the server's pod." };
}

async function podOf(
  server: StoredServer,
  { reader, config }: KubernetesTarget,
): Promise<Manifest> {
  const { namespace = '' } = server.metadata;
  const name = `${server.metadata.name}-berth-trial`;
  if (server.kind === 'Deployment') {
    const { metadata, spec } = server.spec.template;
    const { labels } = metadata ?? {};
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name, namespace, labels },
      spec,
    };
  }
  const pod = trialPod(namespace, await reader.flavour(), config.trialPod);
  const spec = Object(pod.spec);
  spec.serviceAccountName = paramOf(server, 'serviceAccount');
  spec.containers[0].resources = server.spec.resources;
  return pod;
}

/** Undefined for a refusal that Berth does not know. Empty for one that ends when the old pod goes. */
function explain(
  refusal: string,
  { server, replaces }: Trial,
): string[] | undefined {
  const { namespace } = server.metadata;
  const account = NO_ACCOUNT.exec(refusal)?.[1];
  if (account) {
    return [
      `The namespace ${namespace} has no service account ${account}. Check its spelling, or leave serviceAccount empty.`,
    ];
  }
  const [, demanding, unstated] = UNSTATED.exec(refusal) ?? [];
  if (demanding) {
    const fields = Array.from(
      unstated.matchAll(/(?:(requests|limits)\.)?(cpu|memory)/g),
      ([, kind = 'requests', resource]) => `resources.${kind}.${resource}`,
    );
    return [
      `The quota ${demanding} admits no pod without ${listInWords(fields) || unstated}. Set that, or give the project defaults for containers.`,
    ];
  }
  const [, quota, ...lists] = EXCEEDED.exec(refusal) ?? [];
  if (quota) {
    return explainQuota(quota, lists, replaces && programOf(replaces));
  }
  const above = ABOVE_LIMIT.exec(refusal)?.[1];
  if (above) {
    const limit = programOf(server as StoredServer).resources?.limits?.[above];
    return [
      `resources.requests.${above}: This is more than ${limit ? `the server's limit of ${limit}` : `the default limit of ${namespace}`}. Ask for less, or give a higher limit.`,
    ];
  }
  const range = OUT_OF_RANGE.exec(refusal)?.[0].replace(/]$/, '');
  return range
    ? [
        `The limit range of ${namespace} refuses the server's pod: "${range}". Set requests and limits that fit it.`,
      ]
    : undefined;
}

/** `lists` are what is requested, used and allowed, each like `requests.cpu=2,pods=1`. */
function explainQuota(quota: string, lists: string[], old?: Program): string[] {
  const [requested, used, limited] = lists.map(list =>
    Object.fromEntries(list.split(',').map(pair => pair.split('='))),
  );
  return Object.keys(requested).flatMap(resource => {
    const [, kind = 'requests', name] =
      /^(?:(requests|limits)\.)?(.+)/.exec(resource) ?? [];
    const amountOf = (text?: string) =>
      parseQuantity(text, { thousandths: name === 'cpu' }) ?? 0;
    // What the old pod does not state, it got from the same defaults as the new one.
    const freed =
      old && (old.resources?.[kind as 'limits']?.[name] ?? requested[resource]);
    const needed = amountOf(requested[resource]);
    const taken = Math.max(0, amountOf(used[resource]) - amountOf(freed));
    const left = Math.max(0, amountOf(limited[resource]) - taken);
    const [room, need] = [left, needed].map(amount => {
      if (name === 'cpu') {
        return describeCores(amount);
      }
      return name === 'memory'
        ? `${describeSize(amount)} of memory`
        : `${amount} ${name}`;
    });
    return needed > left
      ? `The quota ${quota} has room for ${room}${kind === 'limits' ? ' in limits' : ''}, and this needs ${need}. Ask for less, or have it raised.`
      : [];
  });
}
