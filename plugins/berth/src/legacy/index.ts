/**
 * Berth's cards, tabs, Storage page and form fields, for apps made with `@backstage/app-defaults`.
 *
 * @packageDocumentation
 */

export {
  berthApiRef,
  berthTranslationRef,
  isBerthCsiPlugin,
  isBerthModuleResource,
  isBerthNodePool,
  isBerthPool,
  isBerthProject,
  isBerthResource,
  isBerthServer,
  isBerthStorageAvailable,
  isBerthStorageSummaryAvailable,
  isBerthVolume,
  isBerthWorkload,
} from '@berth/backstage-plugin-berth-react';
export { berthFormsTranslationRef } from '../forms/translation';
export * from './cards';
export * from './fields';
export * from './pages';
export { berthPlugin } from './plugin';
