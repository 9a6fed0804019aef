export { createOperationRunner } from './createOperationRunner';
export type { OperationRunner } from './createOperationRunner';
