import { EntityContentLayoutBlueprint } from '@backstage/plugin-catalog-react/alpha';
import catalog from '@backstage/plugin-catalog/alpha';

/** Backstage's catalog, with the demo's own front page and overview. */
export const catalogPlugin = catalog.withOverrides({
  extensions: [
    catalog.getExtension('page:catalog').override({
      params: {
        loader: () => import('./CatalogHome').then(m => <m.CatalogHome />),
      },
    }),
    EntityContentLayoutBlueprint.make({
      name: 'demo',
      params: {
        loader: () => import('./OverviewLayout').then(m => m.OverviewLayout),
      },
    }),
  ],
});
