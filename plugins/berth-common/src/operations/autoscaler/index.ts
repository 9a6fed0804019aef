export type * from './AutoscalerRenderInput';
export * from './autoscalerRenderOperation';
