import { OperationDefinition } from './OperationDefinition';
import { projectCreateOperation } from './projectCreateOperation';
import { workloadCreateOperation } from './workloadCreateOperation';

/**
 * Every operation that Berth offers.
 *
 * @public
 */
export const operationDefinitions: OperationDefinition[] = [
  workloadCreateOperation,
  projectCreateOperation,
];
