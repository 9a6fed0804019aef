/**
 * Berth's scaffolder actions.
 *
 * @packageDocumentation
 */

export { scaffolderModuleBerth as default } from './module';
