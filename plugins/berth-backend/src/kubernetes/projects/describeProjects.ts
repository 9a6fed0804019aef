import { RestrictedProject } from '@berth/backstage-plugin-berth-common';
import { projectRules } from '../../findings/projects/projectRules';
import { judge } from '../../findings/Rule';
import { entityRefOf } from '../../inventory/entityRefOf';
import { groupBy } from '../../inventory/groupBy';
import { InventoryRecord, MayRead } from '../../inventory/InventorySource';
import { discloseTenants } from './discloseTenants';
import { judgeOthersKeptOff } from './judgeOthersKeptOff';
import { judgePodsStayOn } from './judgePodsStayOn';
import { nodePoolIdentity } from './nodePoolIdentity';
import { PlacementModel } from './PlacementModel';

/** Every namespace with a node selector, whoever made it. */
export function describeProjects(model: PlacementModel): InventoryRecord[] {
  const { reads, options, links } = model.cluster;
  const quotas = reads.quotas.known();
  const quotasIn = quotas && groupBy(quotas, quota => quota.namespace);
  const controllersIn = groupBy(
    reads.controllers.flatMap(collection => collection.known() ?? []),
    ({ namespace, selectorConflict }) => (selectorConflict ? namespace : []),
  );

  return reads.namespaces.items().flatMap(namespace => {
    const { name, restriction } = namespace;
    if (!restriction) {
      return [];
    }
    const { selector, managed, displayName, description, requester } =
      restriction;
    const pool = model.poolOf(namespace)?.name;
    const set = { ...model.nodeSet(restriction.labels, pool), selector };
    const othersKeptOff = judgeOthersKeptOff(set);
    const trial = reads.selectorTrials.resultFor(namespace);
    const nodeNames = set.nodes && new Set(set.nodes.map(node => node.name));
    const strays =
      nodeNames &&
      model.podsByNamespace &&
      (model.podsByNamespace.get(name) ?? []).filter(
        pod => !nodeNames.has(pod.node),
      );
    const conflicts = (controllersIn.get(name) ?? []).flatMap(
      controller => controller.selectorConflict ?? [],
    );
    const nodePool =
      pool === undefined
        ? undefined
        : {
            name: pool,
            entityRef: entityRefOf(nodePoolIdentity(options.config.name, pool)),
          };
    const resource = {
      ...model.cluster.resource(
        'restricted-project',
        { name, namespace: name },
        reads.namespaces.health,
      ),
      stale: !reads.namespaces.health.current || reads.placementIsStale(),
      uiUrl: links.project(name),
      displayName,
      description,
      requester,
      managed,
      selector,
      nodePool,
      nodes: set.described,
      podsStayOn: judgePodsStayOn({ restriction, trial, strays }),
      othersKeptOff,
      quota:
        quotasIn && (quotasIn.get(name) ?? []).flatMap(quota => quota.uses),
    };
    const seenBy = (mayRead?: MayRead): RestrictedProject => {
      const tenants = discloseTenants({ model, set, mayRead, except: name });
      const findings = judge(projectRules, {
        ...set,
        othersKeptOff,
        intruders: tenants.intruders,
        project: { namespace: name, restriction, trial, conflicts },
      });
      return { ...resource, ...tenants, findings };
    };
    const dependsOn = nodePool ? [nodePool.entityRef] : [];
    return { resource: seenBy(), seenBy, dependsOn, consumers: [] };
  });
}
