import {
  createExternalRouteRef,
  createRouteRef,
} from '@backstage/core-plugin-api';

export const storageRouteRef = createRouteRef({ id: 'berth:storage' });

/** A template's form. Unbound in a portal that has no scaffolder. */
export const templateRouteRef = createExternalRouteRef({
  id: 'berth:template',
  optional: true,
  params: ['namespace', 'templateName'],
  defaultTarget: 'scaffolder.selectedTemplate',
});
