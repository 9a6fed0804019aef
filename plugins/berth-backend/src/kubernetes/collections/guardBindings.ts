import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';
import { GUARD_POLICIES, guardPolicies } from './guardPolicies';

export interface GuardBinding {
  policy: string;
  denies: boolean;
  /** Whether it leaves out some of what its policy matches. */
  narrowed: boolean;
}

interface Wire {
  spec: {
    policyName: string;
    validationActions?: string[];
    matchResources?: Record<string, object | string>;
  };
}

export const guardBindings: KubernetesCollectionSpec<GuardBinding> = {
  ...guardPolicies,
  plural: 'validatingadmissionpolicybindings',
  toItem: ({ spec }: Wire) =>
    GUARD_POLICIES.includes(spec.policyName)
      ? {
          policy: spec.policyName,
          denies: spec.validationActions?.includes('Deny') ?? false,
          // The server fills in empty selectors and a matchPolicy, which leave out nothing.
          narrowed: Object.values(spec.matchResources ?? {}).some(
            part => typeof part === 'object' && Object.keys(part).length > 0,
          ),
        }
      : undefined,
};
