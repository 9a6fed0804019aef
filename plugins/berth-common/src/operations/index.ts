export type * from './OperationResult';
