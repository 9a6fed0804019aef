import { Resource, Verdict } from '@berth/backstage-plugin-berth-common';
import { Rule } from '@berth/backstage-plugin-berth-node';
import { POOL_KEY } from '../client/wellKnownNames';
import { Consumers } from '../consumers/Consumers';
import { Restriction } from '../sync/collections/namespaces';
import { Node } from '../sync/collections/nodes';
import { Placement } from '../sync/collections/placementOf';
import { GuardStatus } from './assessGuard';
import { LockedOut } from './DaemonSetIndex';
import { Trial } from './trySelector';

export interface Intruder extends Pick<
  Placement,
  'namespace' | 'name' | 'node' | 'daemonSet'
> {
  /** Whether its namespace has a node agent. Such an agent has other pods too, as Longhorn has those that serve its volumes. */
  nearAgent: boolean;
}

/** What is known of the nodes of a pool or a project. What Berth cannot read is absent. */
export interface NodeSet {
  selector: string;
  /** The pool whose taint they should have. */
  pool?: string;
  nodes?: Node[];
  guard: GuardStatus;
  intruders?: Intruder[];
  lockedOut?: LockedOut[];
}

/** A node set as one viewer may know it. The rules get no name that this viewer may not read. */
export interface NodeSetFacts extends Omit<NodeSet, 'intruders'> {
  othersKeptOff: Verdict;
  intruders?: { items: Intruder[]; hidden: number };
  /** Absent for a pool. */
  project?: {
    namespace: string;
    restriction: Restriction;
    trial: Trial;
  };
  /** For a pool, only the pods of its projects that wait for a node. A rule must not name those. */
  consumers?: Consumers;
  /** For a pool: how many pods its projects run. */
  runningPods?: number;
}

/** Ordinary workers are meant to be shared, whoever selects them. */
export function isMeantToBeExclusive({ pool, nodes = [] }: NodeSetFacts) {
  return (
    pool !== undefined ||
    (nodes.length > 0 &&
      nodes.every(node => node.taintedFor ?? node.labels[POOL_KEY]))
  );
}

export type NodeSetRule = Rule<Resource<string>, NodeSetFacts>;

export const NODE_SET_TYPES = ['restricted-project', 'kubernetes-node-pool'];

export function nodePoolIdentity(cluster: string, name: string) {
  const type = 'kubernetes-node-pool' as const;
  return { type, cluster, id: name };
}

/** A project is in its own namespace, so that rules about that namespace cover it. */
export function projectIdentity(cluster: string, name: string) {
  const type = 'restricted-project' as const;
  return { type, cluster, namespace: name, id: name };
}
