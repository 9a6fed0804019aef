import { NodeTenants } from '@berth/backstage-plugin-berth-common';
import { MayRead } from '../../inventory/InventorySource';
import { entityRefOf } from '../../inventory/entityRefOf';
import { NodeSet } from './NodeSetFacts';
import { PlacementModel } from './PlacementModel';
import { projectIdentity } from './projectIdentity';

/** Who is on a set of nodes, by name only for the namespaces that the viewer may read. */
export function discloseTenants(options: {
  model: PlacementModel;
  set: NodeSet;
  /** Without it, nobody is named. */
  mayRead?: MayRead;
  /** The project that is asked about, which is on the set's pool. */
  except?: string;
}): NodeTenants {
  const { model, set, mayRead, except } = options;
  const cluster = model.cluster.options.config.name;
  const readable = <Item>(
    items: Item[],
    namespaceOf: (item: Item) => string,
  ) =>
    mayRead
      ? items.filter(item => {
          const namespace = namespaceOf(item);
          const { owner } = model.cluster.ownershipOf(namespace);
          return mayRead({ ...projectIdentity(cluster, namespace), owner });
        })
      : [];

  const onPool = set.pool ? model.projectsOn(set.pool) : [];
  const others = Math.max(0, onPool.length - (except ? 1 : 0));
  const projects = readable(onPool, ({ name }) => name)
    .map(({ name }) => name)
    .filter(name => name !== except)
    .sort()
    .map(name => ({
      name,
      entityRef: entityRefOf(projectIdentity(cluster, name)),
    }));
  const pods = readable(set.intruders ?? [], pod => pod.namespace).map(
    ({ namespace, name, node }) => ({ namespace, name, node }),
  );
  return {
    projects: { items: projects, hidden: others - projects.length },
    intruders: set.intruders && {
      items: pods,
      hidden: set.intruders.length - pods.length,
    },
  };
}
