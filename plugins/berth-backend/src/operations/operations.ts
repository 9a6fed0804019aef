import { Operation } from './Operation';
import { createProject } from './project/createProject';
import { createWorkload } from './workload/createWorkload';

export const operations: Operation[] = [createWorkload, createProject];
