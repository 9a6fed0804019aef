import { Verdict } from '@berth/backstage-plugin-berth-common';
import { Restriction } from '../collections/namespaces';
import { Node } from '../collections/nodes';
import { Placement } from '../collections/placementOf';
import { Guard } from './assessGuard';
import { Trial } from './trySelector';

/** What is known of the nodes of a pool or a project. What Berth cannot read is absent. */
export interface NodeSet {
  selector: string;
  /** The pool whose taint they should have. */
  pool?: string;
  nodes?: Node[];
  guard: Guard;
  intruders?: Placement[];
}

/** A node set as one viewer may know it. The rules get no name that this viewer may not read. */
export interface NodeSetFacts extends Omit<NodeSet, 'intruders'> {
  othersKeptOff: Verdict;
  intruders?: {
    items: Array<Pick<Placement, 'namespace' | 'name' | 'node'>>;
    hidden: number;
  };
  /** Absent for a pool. */
  project?: {
    namespace: string;
    restriction: Restriction;
    trial: Trial;
    /** The Deployments whose pods are refused for their node selector. */
    conflicts: string[];
  };
}
