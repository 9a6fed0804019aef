import { daemonSetLockedOut } from './daemonSetLockedOut';
import { guardUnsupported } from './guardUnsupported';
import { intruderPod } from './intruderPod';
import { nodeUntainted } from './nodeUntainted';
import {
  daemonSetOutsideSelector,
  podsRefused,
  podsUnschedulable,
  projectPodFailing,
  selectorConflict,
} from './podRules';
import { poolNotExclusive } from './poolNotExclusive';
import { selectorIgnored } from './selectorIgnored';
import { selectorMatchesNoNode } from './selectorMatchesNoNode';

/** For restricted projects and Kubernetes node pools. */
export const projectRules = [
  selectorIgnored,
  selectorMatchesNoNode,
  selectorConflict,
  podsRefused,
  podsUnschedulable,
  daemonSetOutsideSelector,
  projectPodFailing,
  poolNotExclusive,
  nodeUntainted,
  daemonSetLockedOut,
  intruderPod,
  guardUnsupported,
];
