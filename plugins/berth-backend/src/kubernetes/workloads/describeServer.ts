import { Server } from '@berth/backstage-plugin-berth-common';
import {
  entityRefOf,
  ResourceRecord,
  ResourceTypeDefinition,
  RuleSubject,
} from '@berth/backstage-plugin-berth-node';
import { managerOf } from '../change/managerOf';
import { KubernetesLinks } from '../components/KubernetesLinks';
import { ConsumerIndex } from '../consumers/ConsumerIndex';
import { observeKubernetes } from '../consumers/Consumers';
import { ClusterModel } from '../sync/ClusterModel';
import { Controller } from '../sync/collections/controllers';
import { keyOf } from '../sync/KubernetesCollection';
import { instancesOf } from './instancesOf';
import { WorkloadFacts } from './workloadRules';

const CLAIM = 'kubernetes-volume-claim';

export const serverType: ResourceTypeDefinition = {
  type: 'kubernetes-server',
  title: 'Server',
  observe({
    resource,
    facts,
    gracePeriodElapsed,
  }: RuleSubject<Server, WorkloadFacts>) {
    const seen = observeKubernetes(
      facts.servers[0].consumers,
      { lead: 'Runs as', idle: 'It is scaled to no pods.' },
      gracePeriodElapsed,
    );
    return seen.health === 'idle' && !resource.stopped
      ? { health: 'starting', summary: 'It waits for its pod.' }
      : seen;
  },
};

/** Describes a Deployment that direct delivery made. */
export function describeServer(
  deployment: Controller,
  sources: {
    model: ClusterModel;
    consumers: ConsumerIndex;
    links: KubernetesLinks;
  },
): ResourceRecord<Server, WorkloadFacts>[] {
  const { model, links } = sources;
  const { namespace, name, server, labelSets } = deployment;
  const { ready, claims, deployments } = model.reads;
  if (!server || !ready.get()) {
    return [];
  }
  const { marks, recordedOwner, deleting, volumes, ...shown } = server;
  const consumers = sources.consumers.ofServer(deployment);
  const found = volumes.map(({ claimName, mountPath }) => ({
    name: claimName,
    mountPath,
    claim: claims.table.get(keyOf({ namespace, name: claimName })),
  }));
  const resource = {
    ...model.resource(
      'kubernetes-server',
      { namespace, name, recordedOwner },
      !deployments.health.current,
    ),
    ...shown,
    uiUrl: model.links.deployment(namespace, name),
    managed: true,
    declaredBy: managerOf({ apiVersion: 'apps/v1', kind: 'Deployment' }, marks)
      ?.name,
    instances: instancesOf(consumers, namespace, model),
    volumes: found.map(({ claim, ...volume }) => ({
      ...volume,
      entityRef: claim && entityRefOf(model.identityOf(CLAIM, claim)),
      capacityBytes: claim?.capacityBytes,
    })),
  };
  return [
    {
      resource,
      facts: { servers: [{ consumers, isDelivered: true }], since: 0 },
      labels: marks.labels,
      deleting,
      observedAt: deployments.health.lastGoodRead,
      usedBy: links.match(namespace, labelSets),
      dependsOn: found.flatMap(({ claim }) =>
        claim ? model.identityOf(CLAIM, claim) : [],
      ),
    },
  ];
}
