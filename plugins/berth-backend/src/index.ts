/**
 * Berth's backend plugin.
 *
 * @packageDocumentation
 */

export {
  berthConditions,
  createBerthConditionalDecision,
} from './access/conditionExports';
export type { PermissionQuery, PermissionSubject } from './access/resourceRef';
export { berthPlugin as default } from './plugin';
