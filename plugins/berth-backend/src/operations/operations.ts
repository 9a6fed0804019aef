import * as autoscaler from './autoscaler';
import * as cinder from './cinder';
import * as claim from './claim';
import * as nomad from './nomad';
import { Operation } from './Operation';
import * as project from './project';
import * as tanzu from './tanzu';
import * as workload from './workload';

export const operations: Operation[] = [
  workload,
  project,
  claim,
  tanzu,
  autoscaler,
  cinder,
  nomad,
].flatMap(family => Object.values<Operation>(family));
