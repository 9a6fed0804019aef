import { SourceSnapshot } from '../../inventory/InventorySource';
import { ClusterModel } from '../resources/ClusterModel';
import { describeNodePools } from './describeNodePools';
import { describeProjects } from './describeProjects';
import { PlacementModel } from './PlacementModel';

/** A cluster's restricted projects and node pools, once it has answered for either. */
export function describePlacement(cluster: ClusterModel): SourceSnapshot {
  const { namespaces, nodes } = cluster.reads;
  const { name, nodePools } = cluster.options.config;
  const observedAt =
    nodes.health.lastGoodRead ?? namespaces.health.lastGoodRead;
  if (!observedAt) {
    return { records: [], complete: [] };
  }
  const model =
    nodePools.length > 0 || namespaces.items().some(each => each.restriction)
      ? new PlacementModel(cluster)
      : undefined;
  return {
    records: model
      ? [...describeNodePools(model, observedAt), ...describeProjects(model)]
      : [],
    complete: [
      // The config says which pools there are.
      { cluster: name, type: 'kubernetes-node-pool' },
      ...(namespaces.health.current
        ? [
            {
              cluster: name,
              type: 'restricted-project',
              namespace: '*',
            } as const,
          ]
        : []),
    ],
  };
}
