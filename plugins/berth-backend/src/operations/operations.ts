import * as autoscaler from './autoscaler';
import * as nomad from './nomad';
import { Operation } from './Operation';
import * as project from './project';
import * as workload from './workload';

export const operations: Operation[] = [
  workload,
  project,
  autoscaler,
  nomad,
].flatMap(family => Object.values<Operation>(family));
