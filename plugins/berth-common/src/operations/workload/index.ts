export * from './workloadCreateOperation';
