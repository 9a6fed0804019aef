import { KubernetesNodePool } from '@berth/backstage-plugin-berth-common';
import { projectRules } from '../../findings/projects/projectRules';
import { judge } from '../../findings/Rule';
import { entityRefOf } from '../../inventory/entityRefOf';
import { InventoryRecord, MayRead } from '../../inventory/InventorySource';
import { discloseTenants } from './discloseTenants';
import { judgeOthersKeptOff } from './judgeOthersKeptOff';
import { nodePoolIdentity } from './nodePoolIdentity';
import { PlacementModel } from './PlacementModel';

/** The pools of the config, as of `observedAt`. */
export function describeNodePools(
  model: PlacementModel,
  observedAt: string,
): InventoryRecord[] {
  const { reads, options } = model.cluster;
  return options.config.nodePools.map(({ name, selector, groups }) => {
    const identity = nodePoolIdentity(options.config.name, name);
    const set = model.nodeSet(selector, name);
    const othersKeptOff = judgeOthersKeptOff(set);
    const pool = {
      ...identity,
      ...options.ownership.resolve(identity),
      entityRef: entityRefOf(identity),
      name,
      observedAt,
      stale: reads.placementIsStale(),
      selector,
      groups,
      nodes: set.described,
      othersKeptOff,
    };
    const seenBy = (mayRead?: MayRead): KubernetesNodePool => {
      const tenants = discloseTenants({ model, set, mayRead });
      const facts = { ...set, othersKeptOff, intruders: tenants.intruders };
      return { ...pool, ...tenants, findings: judge(projectRules, facts) };
    };
    return { resource: seenBy(), seenBy, dependsOn: [], consumers: [] };
  });
}
