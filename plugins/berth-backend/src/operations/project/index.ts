export { createProject } from './createProject';
