import { Compute, NomadNode } from './NomadNode';
import { Resource } from './Resource';

/**
 * What the autoscaler would do next, as far as Berth can tell.
 *
 * @public
 */
export interface Estimate {
  direction: 'up' | 'down' | 'none' | 'unknown';
  /** The number of nodes after the move; absent when unknown. */
  count?: number;
  /** One plain sentence. */
  reason: string;
}

/**
 * One check of a scaling policy, with its present value.
 *
 * @public
 */
export interface PoolCheck {
  name: string;
  group?: string;
  /** The metric source, such as `nomad-apm`. */
  source?: string;
  /** The strategy, such as `target-value`. */
  strategy?: string;
  /** Set when the check measures the allocated percentage of this resource. */
  resource?: keyof Compute;
  value?: number;
  /** The value that a `target-value` strategy steers towards. */
  target?: number;
  /** What this check alone asks for. */
  estimate: Estimate;
}

/**
 * Which nodes a policy scales, and what it makes them from.
 *
 * @public
 */
export interface PoolTarget {
  /** The target plugin, such as `os-nova`. */
  name: string;
  nodeClass?: string;
  datacenter?: string;
  nodePool?: string;
  /** Allow-listed settings of the target plugin, by their names in the policy. */
  settings: Record<string, string>;
}

/**
 * An item of `GET /pools`: one cluster-scaling policy of the Nomad Autoscaler.
 * A value that is absent is unknown, most often because the policy templates it.
 *
 * @public
 */
export interface AutoscalerPool extends Resource {
  type: 'nomad-autoscaler-pool';
  /** The autoscaler job that carries the policy; absent for one of `policyFiles`. */
  job?: { id: string; uiUrl?: string };
  enabled?: boolean;
  dryRun?: boolean;
  min?: number;
  max?: number;
  /** As the policy spells it, such as `10m`. */
  cooldown?: string;
  target?: PoolTarget;
  /** Absent when the policy does not tell which nodes belong to it. */
  nodes?: NomadNode[];
  checks: PoolCheck[];
  estimate: Estimate;
}
