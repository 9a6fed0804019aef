import * as autoscaler from './autoscaler';
import * as cinder from './cinder';
import * as claim from './claim';
import * as nomad from './nomad';
import { OperationDefinition } from './OperationDefinition';
import * as project from './project';
import * as tanzu from './tanzu';
import * as workload from './workload';

/**
 * Every operation that Berth offers.
 *
 * @public
 */
export const operationDefinitions: OperationDefinition[] = [
  workload,
  project,
  claim,
  tanzu,
  autoscaler,
  cinder,
  nomad,
].flatMap(family => Object.values<OperationDefinition>(family));
