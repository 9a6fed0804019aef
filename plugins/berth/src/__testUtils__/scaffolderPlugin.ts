import {
  createFrontendPlugin,
  createRouteRef,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';

const selectedTemplate = createRouteRef({
  params: ['namespace', 'templateName'],
});

/** Only the route to a template's form. */
export const scaffolderPlugin = createFrontendPlugin({
  pluginId: 'scaffolder',
  routes: { selectedTemplate },
  extensions: [
    PageBlueprint.make({
      params: {
        path: '/create/:namespace/:templateName',
        routeRef: selectedTemplate,
      },
    }),
  ],
});
