import { createConditionExports } from '@backstage/plugin-permission-node';
import { berthResourceRef } from './resourceRef';
import { permissionRules } from './rules';

const { conditions, createConditionalDecision } = createConditionExports({
  resourceRef: berthResourceRef,
  rules: permissionRules,
});

/**
 * The conditions that a permission policy can put on Berth's resources.
 *
 * @public
 */
export const berthConditions = conditions;

/**
 * Makes a policy's decision from {@link berthConditions}.
 *
 * @public
 */
export const createBerthConditionalDecision = createConditionalDecision;
