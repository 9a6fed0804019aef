export * from './renderCinderPlugin';
