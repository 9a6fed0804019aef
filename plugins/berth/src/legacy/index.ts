/**
 * Berth's cards, tabs, Storage page and form fields, for apps made with `@backstage/app-defaults`.
 *
 * @packageDocumentation
 */

export { berthApiRef } from '../berthApiRef';
export * from '../entityFilters';
export { berthFormsTranslationRef } from '../forms/translation';
export { berthTranslationRef } from '../translation';
export * from './cards';
export * from './fields';
export * from './pages';
export { berthPlugin } from './plugin';
export * from './resourceCard';
