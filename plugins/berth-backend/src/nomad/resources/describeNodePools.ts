import { groupBy } from '../../inventory/groupBy';
import { InventoryRecord } from '../../inventory/InventorySource';
import { RegionModel } from './RegionModel';

export function describeNodePools(model: RegionModel): InventoryRecord[] {
  const members = groupBy(model.nodesById.values(), node => node.nodePool);
  // The built-in pool `all` is a way to name every node, and no node can join it.
  return model.state.nodePools
    .filter(({ item }) => item.id !== 'all')
    .map(entry => ({
      resource: {
        ...model.resource('nomad-node-pool', entry.item, entry),
        description: entry.item.description,
        nodes: (members.get(entry.item.id) ?? []).map(node =>
          model.summarize(node),
        ),
      },
      dependsOn: [],
      consumers: [],
    }));
}
