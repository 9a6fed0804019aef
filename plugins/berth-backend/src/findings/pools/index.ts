import { Rule } from '../Rule';
import { autoscalerDown } from './autoscalerDown';
import { checkNeverFires } from './checkNeverFires';
import { policyDisabled } from './policyDisabled';
import { policyDryRun } from './policyDryRun';
import { policyUnreadable } from './policyUnreadable';
import { poolAtMaximum } from './poolAtMaximum';
import { poolEmpty } from './poolEmpty';
import { poolPaused } from './poolPaused';
import { poolsOverlap } from './poolsOverlap';
import { PoolSubject } from './PoolSubject';

export const poolRules: Rule<PoolSubject>[] = [
  autoscalerDown,
  policyUnreadable,
  policyDisabled,
  policyDryRun,
  poolEmpty,
  poolAtMaximum,
  checkNeverFires,
  poolsOverlap,
  poolPaused,
];
