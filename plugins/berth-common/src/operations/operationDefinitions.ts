import * as autoscaler from './autoscaler';
import * as nomad from './nomad';
import { OperationDefinition } from './OperationDefinition';
import * as project from './project';
import * as workload from './workload';

/**
 * Every operation that Berth offers.
 *
 * @public
 */
export const operationDefinitions: OperationDefinition[] = [
  workload,
  project,
  autoscaler,
  nomad,
].flatMap(family => Object.values<OperationDefinition>(family));
