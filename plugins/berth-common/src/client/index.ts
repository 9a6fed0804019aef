export type * from './BerthApi';
export * from './BerthClient';
