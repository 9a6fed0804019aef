export type * from './OperationDefinition';
export type * from './OperationResult';
export * from './operationDefinitions';
export * from './parseOperationInput';
export * from './projectCreateOperation';
export * from './workloadCreateOperation';
