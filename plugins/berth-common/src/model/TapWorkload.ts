import { Resource } from './Resource';
import { ServerState } from './Server';

/**
 * How far a supply chain, or one of its steps, has come. `unknown`: the controller
 * has not yet reported on the workload's latest change.
 *
 * @public
 */
export type SupplyChainState = 'ready' | 'waiting' | 'failed' | 'unknown';

/**
 * One step of a supply chain.
 *
 * @public
 */
export interface SupplyChainStep {
  /** As the supply chain names it, such as `image-provider`. */
  name: string;
  state: SupplyChainState;
  /** The controller's own words, for a step that waits or failed. */
  message?: string;
  /** What the step made in the workload's namespace. */
  object?: { kind: string; name: string };
}

/**
 * A claim that a workload mounts.
 *
 * @public
 */
export interface WorkloadVolume {
  name: string;
  mountPath?: string;
  claimName: string;
  /** With `runClusters`: the cluster that this is about. The volume is then listed once for each. */
  cluster?: string;
  /** Berth cannot tell whether the claim exists, or the viewer may not know. */
  unknown?: boolean;
  /** The claim's entity. Absent while there is no such claim. */
  entityRef?: string;
  /** The claim's: `Pending`, `Bound` or `Lost`. */
  phase?: string;
  /** What the claim asks for, or else what the workload does. */
  requestedBytes?: number;
  capacityBytes?: number;
}

/**
 * A Tanzu Application Platform Workload of type `server-with-volumes`.
 *
 * @public
 */
export interface TapWorkload extends Resource, ServerState {
  type: 'tap-workload';
  /** The address has no login. The revision is a commit, a tag or a branch. */
  git?: { url: string; revision?: string };
  /** The name of the supply chain that took it. */
  supplyChain?: string;
  state: SupplyChainState;
  /** In the supply chain's order. */
  steps: SupplyChainStep[];
  /** The first thing that went wrong, in one plain sentence. Without `step`, it came before any. */
  failure?: { step?: string; summary: string };
  volumes: WorkloadVolume[];
}
