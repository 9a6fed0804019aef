import { Fix, Server } from '@berth/backstage-plugin-berth-common';
import {
  isBlocked,
  observeConsumers,
  ResourceTypeDefinition,
  Rule,
  RuleSubject,
  Wait,
} from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../client/nomadCommand';
import { RegionModel } from '../sync/RegionModel';
import { describeBlocked } from '../volumes/consumers/Consumers';
import { STARTING } from '../volumes/consumers/diagnoseAllocation';
import { explainPlacementFailure } from '../volumes/consumers/explainPlacementFailure';
import { Stall } from '../volumes/consumers/findStalls';

interface ServiceWait extends Wait {
  /** Continues "... cannot start, because". */
  cause?: string;
  fix: Fix;
}

export interface ServiceFacts {
  running: Array<{ name: string; node: string }>;
  waiting: ServiceWait[];
  /** Set when Berth cannot read all that this rests on. It is a sentence that says what. */
  unread?: string;
}

/** An allocation that runs, and has not passed its health check. Nomad's own deadline ends this wait. */
export const AWAITS_HEALTH = {
  kind: 'allocation',
  step: 'deploy',
  gracePeriods: Infinity,
  fix: { description: 'Make sure that it answers its health check.' },
} as const;

/** An allocation's id as Nomad's own UI and CLI show it. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** Where a service stands that does not run. The pages of its volumes know the causes that lie there. */
export function waitOf(
  stall: Stall,
  service: {
    model: RegionModel;
    namespace: string;
    job: string;
    shortSince?: number;
  },
): ServiceWait {
  const { model, namespace, job, shortSince = 0 } = service;
  const scope = { region: model.place.region, namespace };
  const whole = {
    kind: 'job',
    name: job,
    uiUrl: model.links.job(job, namespace),
  };
  const command = nomadCommand('job status', scope, job);
  if (stall.kind === 'deployment') {
    const fix = {
      description: 'Correct the service, and change it again.',
      command,
    };
    return {
      ...whole,
      step: 'deploy',
      since: 0,
      gracePeriods: 0,
      message: stall.message,
      fix,
    };
  }
  if (stall.kind === 'unplaced') {
    const { cause, remedy = "The job's evaluations say more." } = stall.refusal
      ? explainPlacementFailure(stall.refusal)
      : {};
    return {
      ...whole,
      step: 'place',
      since: shortSince,
      gracePeriods: stall.refusal ? 0 : 1,
      cause,
      fix: { description: remedy, command },
    };
  }

  const { allocation, progress } = stall;
  const { id, status, nodeName, createdAt } = allocation;
  const { error, awaits, startingSince = createdAt } = progress ?? {};
  // A task that restarts makes an old allocation pending, which only its events tell.
  const patience = progress ? STARTING : Infinity;
  return {
    kind: 'allocation',
    name: shortId(id),
    node: nodeName,
    uiUrl: model.links.allocation(id),
    step: status === 'running' && !error ? 'deploy' : 'start',
    since: startingSince,
    gracePeriods: error || status !== 'pending' ? 0 : patience,
    message: error?.message,
    cause:
      status === 'running' && !error
        ? 'it did not become healthy in time'
        : awaits,
    fix:
      error?.source === 'exit'
        ? {
            description: 'Its log says why it ends. Then change the service.',
            command: nomadCommand('alloc logs -stderr', scope, id, error.task),
          }
        : {
            description:
              "Read the allocation's events. The pages of its volumes may say more.",
            command: nomadCommand('alloc status', scope, id),
          },
  };
}

export const serviceType: ResourceTypeDefinition = {
  type: 'nomad-service',
  title: 'Service',
  observe({
    resource,
    facts,
    gracePeriodElapsed,
  }: RuleSubject<Server, ServiceFacts>) {
    const seen = observeConsumers(
      {
        ...facts,
        steps: ['place', 'start', 'deploy'],
        lead: 'Runs as',
        idle: resource.stopped
          ? 'It is stopped. Its volumes stay.'
          : 'Its count is 0.',
      },
      gracePeriodElapsed,
    );
    return facts.unread
      ? { ...seen, health: 'unknown', summary: facts.unread }
      : seen;
  },
};

export const serviceBlocked: Rule<Server, ServiceFacts> = {
  code: 'consumer-blocked',
  title: 'The service cannot run',
  description:
    "Its job cannot be placed, or its allocation fails or has stood at one step for longer than is normal, whatever the reason. The finding quotes Nomad's words.",
  severities: ['critical'],
  types: ['nomad-service'],
  evaluate({ facts: { waiting, unread }, gracePeriodElapsed }) {
    const wait = waiting.find(each => isBlocked(each, gracePeriodElapsed));
    if (!wait) {
      return unread ? 'unknown' : undefined;
    }
    return { summary: describeBlocked(wait), fix: wait.fix };
  },
};
