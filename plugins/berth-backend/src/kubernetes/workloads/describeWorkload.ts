import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { ResourceRecord } from '@berth/backstage-plugin-berth-node';
import { managerOfWorkload } from '../change/managerOf';
import { KubernetesLinks } from '../components/KubernetesLinks';
import { ClusterModel } from '../sync/ClusterModel';
import { Workload } from '../sync/collections/workloads';
import {
  deliveryAtHome,
  deliveryElsewhere,
  MayRead,
  RunCluster,
} from './Delivery';
import { explainFailure } from './explainFailure';
import { WorkloadFacts } from './workloadRules';

export function describeWorkload(
  workload: Workload,
  sources: {
    model: ClusterModel;
    runClusters: RunCluster[];
    links: KubernetesLinks;
  },
): ResourceRecord<TapWorkload, WorkloadFacts>[] {
  const { model, runClusters, links } = sources;
  const { workloads, ready } = model.reads;
  if (!ready.get()) {
    return [];
  }
  const { namespace, labels, deleting, since } = workload;
  const deliveries = runClusters.map(each =>
    each.model === model
      ? deliveryAtHome(workload, each)
      : deliveryElsewhere(workload, each),
  );
  const resource = {
    ...model.resource('tap-workload', workload, !workloads.health.current),
    version: workload.generation,
    managed: workload.recordedOwner !== undefined,
    declaredBy: managerOfWorkload(workload.marks)?.name,
    ports: workload.ports,
    image: workload.image,
    git: workload.git,
    supplyChain: workload.supplyChain,
    state: workload.outcome.state,
    steps: workload.steps.map(({ name, state, message, object }) => ({
      name,
      state,
      message,
      object,
    })),
    failure: explainFailure(workload),
  };
  const usedBy = links.match(namespace, [labels]);
  const disclose = (mayRead: MayRead) => {
    const shown = deliveries.map(each => each.shownTo(mayRead));
    return {
      resource: {
        ...resource,
        instances: shown.flatMap(each => each.instances),
        volumes: shown.flatMap(each => each.volumes),
      },
      facts: { servers: shown.map(each => each.server), since },
      usedBy,
    };
  };
  return [
    {
      ...disclose(() => false),
      ...(model.config.runClusters && { disclose }),
      labels,
      deleting,
      observedAt: workloads.health.lastGoodRead,
      dependsOn: deliveries.flatMap(each => each.dependsOn),
    },
  ];
}
