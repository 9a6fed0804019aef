export { createWorkload } from './createWorkload';
