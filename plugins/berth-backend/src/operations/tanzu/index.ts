export { renderCsiResizer } from './renderCsiResizer';
export { renderWorkloadType } from './renderWorkloadType';
