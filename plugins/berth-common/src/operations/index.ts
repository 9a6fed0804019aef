export type * from './OperationDefinition';
export type * from './OperationResult';
export * from './autoscaler';
export * from './nomad';
export * from './operationDefinitions';
export * from './parseOperationInput';
export * from './project';
export * from './workload';
