export * from './renderAutoscaler';
