export * from './claimExpandOperation';
