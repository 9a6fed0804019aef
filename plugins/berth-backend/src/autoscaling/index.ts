export { assessPool } from './estimate/assessPool';
export { countNodes } from './estimate/countNodes';
export { whatIf } from './estimate/whatIf';
export { findJobPolicies } from './policies/findJobPolicies';
export { readPolicyFile } from './policies/readPolicyFile';
export type {
  PolicyCheck,
  PolicyReading,
  ScalingPolicy,
} from './ScalingPolicy';
