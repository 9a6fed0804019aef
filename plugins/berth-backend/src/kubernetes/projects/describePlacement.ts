import {
  KubernetesNodePool,
  RestrictedProject,
} from '@berth/backstage-plugin-berth-common';
import {
  entityRefOf,
  PermissionSubject,
  ResourceRecord,
} from '@berth/backstage-plugin-berth-node';
import { KubernetesNodePoolConfig } from '../config/readNodePools';
import { Namespace } from '../sync/collections/namespaces';
import { judgeOthersKeptOff } from './judgeOthersKeptOff';
import { judgePodsStayOn } from './judgePodsStayOn';
import {
  nodePoolIdentity,
  NodeSet,
  NodeSetFacts,
  projectIdentity,
} from './NodeSetFacts';
import { PlacementModel } from './PlacementModel';

type MayRead = (subject: PermissionSubject) => boolean;

export function describeNodePool(
  { name, selector, groups }: KubernetesNodePoolConfig,
  model: PlacementModel,
): ResourceRecord<KubernetesNodePool, NodeSetFacts>[] {
  if (!model.observedAt()) {
    return [];
  }
  const { config, settings } = model.cluster;
  const identity = nodePoolIdentity(config.name, name);
  const { set, shown } = model.nodeSet(selector, name);
  const othersKeptOff = judgeOthersKeptOff(set);
  const pool = {
    ...identity,
    ...settings.ownership.resolve(identity),
    entityRef: entityRefOf(identity),
    name,
    observedAt: '',
    stale: model.isStale(),
    findings: [],
    selector,
    groups,
    nodes: shown,
    othersKeptOff,
  };
  return [
    {
      ...withTenants(model, pool, {
        ...set,
        othersKeptOff,
        ...model.demandOn(name),
      }),
      observedAt: model.observedAt,
    },
  ];
}

/** Every namespace with a node selector is a project, whoever made it. */
export function describeProject(
  namespace: Namespace,
  model: PlacementModel,
): ResourceRecord<RestrictedProject, NodeSetFacts>[] {
  const { name, restriction } = namespace;
  if (!restriction) {
    return [];
  }
  const { reads, config, links } = model.cluster;
  const { health } = reads.namespaces;
  const { selector, managed, displayName, description, requester } =
    restriction;
  const pool = model.poolOf(namespace);
  const poolIdentity =
    pool === undefined ? undefined : nodePoolIdentity(config.name, pool);
  const nodes = model.nodeSet(restriction.labels, pool);
  const set = { ...nodes.set, selector };
  const othersKeptOff = judgeOthersKeptOff(set);
  const trial = model.trials.resultFor(namespace);
  const strays = model.straysOf(name, set);
  const consumers = model.consumersIn(name);
  const resource = {
    ...model.cluster.resource(
      'restricted-project',
      { name, namespace: name },
      !health.current || model.isStale(),
    ),
    uiUrl: links.project(name),
    displayName,
    description,
    requester,
    managed,
    selector,
    nodePool: poolIdentity && {
      name: poolIdentity.id,
      entityRef: entityRefOf(poolIdentity),
    },
    nodes: nodes.shown,
    podsStayOn: judgePodsStayOn({ restriction, trial, strays }),
    othersKeptOff,
    quota: model.quotaOf(name),
  };
  const project = { namespace: name, restriction, trial };
  return [
    {
      ...withTenants(model, resource, {
        ...set,
        othersKeptOff,
        project,
        consumers,
      }),
      labels: restriction.namespaceLabels,
      observedAt: health.lastGoodRead,
      dependsOn: poolIdentity && [poolIdentity],
    },
  ];
}

/** Adds who else is on the nodes. They are only counted, until `disclose` names those whose namespace a viewer may read. */
function withTenants<Shown>(
  model: PlacementModel,
  resource: Shown,
  facts: NodeSet & Omit<NodeSetFacts, 'intruders'>,
) {
  const cluster = model.cluster.config.name;
  const onPool = facts.pool ? model.projectsOn(facts.pool) : [];
  const neighbours = facts.pool ? onPool.length - (facts.project ? 1 : 0) : 0;
  const naming = (isReadable: (namespace: string) => boolean) => {
    const own = facts.project?.namespace;
    const names = onPool.filter(name => name !== own && isReadable(name));
    const pods =
      facts.intruders?.filter(pod => isReadable(pod.namespace)) ?? [];
    const lockedOut = facts.lockedOut?.map(({ named, ...rest }) =>
      named && (named.namespace === own || isReadable(named.namespace))
        ? { ...rest, named }
        : rest,
    );
    const projects = {
      items: names.map(name => ({
        name,
        entityRef: entityRefOf(projectIdentity(cluster, name)),
      })),
      hidden: neighbours - names.length,
    };
    const intruders = facts.intruders && {
      items: pods,
      hidden: facts.intruders.length - pods.length,
    };
    return {
      resource: {
        ...resource,
        projects,
        intruders: intruders && {
          ...intruders,
          items: pods.map(({ namespace, name, node }) => ({
            namespace,
            name,
            node,
          })),
        },
      },
      facts: { ...facts, intruders, lockedOut },
    };
  };
  return {
    ...naming(() => false),
    disclose: (mayRead: MayRead) =>
      naming(namespace =>
        mayRead({
          ...projectIdentity(cluster, namespace),
          owner: model.cluster.ownershipOf(namespace).owner,
        }),
      ),
  };
}
