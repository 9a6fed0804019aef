export { escapeTemplate } from './escapeTemplate';
export { block, comment } from './HclItem';
export type { HclBlock, HclItem } from './HclItem';
export { writeHcl } from './writeHcl';
