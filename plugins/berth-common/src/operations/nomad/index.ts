export * from './jobCreateOperation';
export type * from './NomadPlace';
export * from './volumeCreateOperation';
export * from './volumeDeleteOperation';
export * from './volumeExpandOperation';
export * from './volumeRegisterOperation';
export * from './volumeSnapshotOperation';
