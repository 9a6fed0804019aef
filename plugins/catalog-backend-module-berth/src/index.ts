/**
 * Berth's module for the catalog backend.
 *
 * @packageDocumentation
 */

export { catalogModuleBerth as default } from './module';
