export * from './formatSize';
export * from './parseSize';
