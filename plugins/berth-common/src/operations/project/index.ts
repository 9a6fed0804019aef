export * from './projectCreateOperation';
