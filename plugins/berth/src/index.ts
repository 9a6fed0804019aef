/**
 * Berth's cards, tabs and Storage page, for Backstage's new frontend system.
 *
 * @packageDocumentation
 */

export { berthApiRef } from './berthApiRef';
export { berthFormsTranslationRef } from './forms/translation';
export { berthPlugin as default } from './plugin';
export { berthTranslationRef } from './translation';
