import catalog from '@backstage/plugin-catalog/alpha';

/** Backstage's catalog, with the demo's own front page. */
export const catalogPlugin = catalog.withOverrides({
  extensions: [
    catalog.getExtension('page:catalog').override({
      params: {
        loader: () => import('./CatalogHome').then(m => <m.CatalogHome />),
      },
    }),
  ],
});
