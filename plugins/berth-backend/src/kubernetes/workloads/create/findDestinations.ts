import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';
import {
  Caller,
  hasStatus,
  Ownership,
} from '@berth/backstage-plugin-berth-node';
import {
  KubernetesTarget,
  KubernetesTargets,
} from '../../client/KubernetesTargets';
import { WorkloadReader } from './WorkloadReader';

/** A cluster on which a workload's claims and pods will be. */
export interface Destination {
  target: KubernetesTarget;
  workloads: WorkloadReader;
  /** False for a mere writer of a shared namespace, where what names no owner may be another team's. */
  ownsNamespace: boolean;
  /** The caller may not read that namespace's claims, so no check may tell of them. */
  hidden?: boolean;
  /** It has no ClusterDelivery, and the config does not say where its Workloads run. */
  buildsOnly?: boolean;
}

interface Services {
  targets: KubernetesTargets;
  ownership: Ownership;
  caller: Caller;
}

export async function findDestinations(
  input: WorkloadCreateInput,
  services: Services,
): Promise<Destination[]> {
  const { targets, ownership, caller } = services;
  const { namespace, delivery } = input;
  const destinationOf = (cluster: string): Destination => {
    const target = targets.get(cluster);
    const rule = ownership.ruleFor({ cluster, namespace });
    return {
      target,
      workloads: new WorkloadReader(target.reader),
      ownsNamespace:
        !rule?.writers.length ||
        caller.belongsTo(rule.owner ? [rule.owner] : []),
    };
  };
  const home = destinationOf(input.cluster);
  const { runClusters } = home.target.config;
  if (delivery === 'direct') {
    return [home];
  }
  if (!runClusters) {
    return [{ ...home, buildsOnly: await home.workloads.buildsOnly() }];
  }
  return Promise.all(
    runClusters.map(async cluster => ({
      ...destinationOf(cluster),
      hidden:
        cluster !== input.cluster &&
        !(await mayReadClaims({ ...input, cluster }, services)),
    })),
  );
}

async function mayReadClaims(
  { cluster, namespace, owner }: WorkloadCreateInput,
  { targets, ownership, caller }: Services,
): Promise<boolean> {
  const place = { type: 'kubernetes-volume-claim', cluster, namespace };
  if (ownership.isShared(place)) {
    return caller.mayRead({ ...place, owner });
  }
  try {
    const found = await targets.get(cluster).reader.findNamespace(namespace);
    return caller.mayRead({
      ...place,
      owner: ownership.resolve(place, found?.owner).owner,
    });
  } catch (error) {
    // The default owner must not stand in for one that Berth may not read.
    if (hasStatus(error, 403)) {
      return false;
    }
    throw error;
  }
}
