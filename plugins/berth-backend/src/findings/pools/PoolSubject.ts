import { AutoscalerPool, Estimate } from '@berth/backstage-plugin-berth-common';
import { PolicyReading, ScalingPolicy } from '../../autoscaling';

export interface PoolSubject {
  pool: AutoscalerPool;
  region?: string;
  policy?: ScalingPolicy;
  unreadable?: PolicyReading['unreadable'][number];
  /** Absent when unknown, as for a policy from a file. */
  autoscalerRuns?: boolean;
  /** The estimate that the pool would have without a maximum. */
  unbounded?: Estimate;
  /** Those whose autoscaler is not known to be down, unless this one's is. */
  otherPools: AutoscalerPool[];
}
