export { assessPool } from './estimate/assessPool';
export { findJobPolicies } from './policies/findJobPolicies';
export { readPolicyFile } from './policies/readPolicyFile';
export type { PolicyReading, ScalingPolicy } from './ScalingPolicy';
