export type { HclBody, HclEntry, HclValue } from './HclBody';
export { HclError } from './HclError';
export type { TemplateDelimiters } from './maskTemplateActions';
export { parseHcl, type HclDocument } from './parseHcl';
export { readAttribute } from './readAttribute';
export { readBlocks, readLabelledBlocks, type HclBlock } from './readBlocks';
