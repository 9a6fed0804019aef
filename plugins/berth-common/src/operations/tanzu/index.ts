export * from './csiResizerRenderOperation';
export * from './workloadTypeRenderOperation';
