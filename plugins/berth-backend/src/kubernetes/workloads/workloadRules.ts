import { Resource, TapWorkload } from '@berth/backstage-plugin-berth-common';
import { Rule } from '@berth/backstage-plugin-berth-node';
import { kubectl } from '../client/kubectl';
import {
  blockedAmong,
  describeBlocked,
  inspectCommand,
  noneFound,
  SLOW,
} from '../consumers/Consumers';
import { Server } from './Delivery';

/** How many grace periods a supply chain may take to test and build. */
const LONGEST_BUILD = 60;

export interface WorkloadFacts {
  /** One for each cluster on which it may run. */
  servers: Server[];
  /** Since when its supply chain has had its present state. */
  since: number;
}

const workloadFailing: Rule<TapWorkload, WorkloadFacts> = {
  code: 'workload-failing',
  title: "The workload's supply chain is failing",
  description:
    "A step of the workload's supply chain failed, or no chain selects it. It is judged only once the controller has seen the latest change. Read the step's full message; the chain continues by itself once the cause is gone.",
  // What was delivered before keeps running.
  severities: ['warning'],
  types: ['tap-workload'],
  evaluate({ resource }) {
    const { name, state, failure } = resource;
    if (!failure) {
      return state === 'unknown' ? 'unknown' : undefined;
    }
    return {
      failing: true,
      summary: failure.summary,
      fix: {
        description: `No change to ${name} is deployed until this is fixed. Read the full message${failure.step ? ` of the step ${failure.step}` : ''}. The supply chain continues by itself once the cause is gone.`,
        command: describeCommand(resource),
      },
    };
  },
};

const workloadStalled: Rule<TapWorkload, WorkloadFacts> = {
  code: 'workload-stalled',
  title: "The workload's supply chain does not finish",
  description:
    "The supply chain has been waiting for 60 grace periods, or its controller has not seen the latest change for ten. Look at the step's object, or have the controller checked.",
  severities: ['warning'],
  types: ['tap-workload'],
  evaluate({ resource, facts: { since }, gracePeriodElapsed }) {
    const { name, state, steps } = resource;
    const stalled = (summary: string, description: string) => ({
      failing: true,
      summary,
      fix: {
        description: `No change to ${name} is deployed until it goes on. ${description}`,
        command: describeCommand(resource),
      },
    });
    if (state === 'unknown' && gracePeriodElapsed(since, SLOW)) {
      return stalled(
        `No supply chain has looked at the latest change to ${name}.`,
        "Ask an administrator whether Cartographer's controller runs.",
      );
    }
    if (state === 'waiting' && gracePeriodElapsed(since, LONGEST_BUILD)) {
      const step = steps.find(each => each.state === 'waiting');
      return stalled(
        `The supply chain of ${name} has waited${step ? ` at the step ${step.name}` : ''} for longer than a build should take.${step?.message ? ` It says: "${step.message}".` : ''}`,
        step?.object
          ? `See what the ${step.object.kind} ${step.object.name} waits for.`
          : 'Its status says what it waits for.',
      );
    }
    return undefined;
  },
};

const serverBlocked: Rule<Resource, WorkloadFacts> = {
  code: 'consumer-blocked',
  title: 'The server cannot run',
  description:
    "One of its pods or its Deployment has stood at one step for longer than is normal, whatever the reason. The finding quotes the cluster's words.",
  severities: ['critical'],
  types: ['tap-workload', 'kubernetes-server'],
  evaluate({ resource, facts: { servers }, gracePeriodElapsed }) {
    const [first] = servers
      .map(server => ({
        ...server,
        blocked: blockedAmong(server.consumers, gracePeriodElapsed),
      }))
      .filter(({ blocked }) => blocked.length > 0);
    if (!first) {
      return servers.map(({ consumers }) => noneFound(consumers)).find(Boolean);
    }
    const { cluster, hidden, blocked } = first;
    if (hidden) {
      return {
        summary: `The server of ${resource.name} cannot run on ${cluster}.`,
        fix: {
          description: `The Workload's page shows the cause to those who may read the claims of ${resource.namespace} on ${cluster}.`,
        },
      };
    }
    return {
      summary: `${cluster ? `On ${cluster}: ` : ''}${describeBlocked(blocked)}`,
      fix: {
        description: `Remove the cause in the message.${blocked[0].elsewhere ? '' : " The pages of the workload's volumes may say more."}${cluster ? ` Run the command against ${cluster}.` : ''}`,
        command: inspectCommand(blocked[0]),
      },
    };
  },
};

function describeCommand({ name, namespace = '' }: TapWorkload): string {
  return kubectl({ namespace }, 'describe', 'workloads.carto.run', name);
}

export const workloadRules = [serverBlocked, workloadFailing, workloadStalled];
