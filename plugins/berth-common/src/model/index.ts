export type * from './AutoscalerPool';
export type * from './ClusterStatus';
export type * from './CsiPlugin';
export type * from './InventoryUpdate';
export type * from './NodePool';
export type * from './NomadNode';
export type * from './Resource';
export type * from './Volume';
