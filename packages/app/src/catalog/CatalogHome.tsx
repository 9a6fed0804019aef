import { CatalogTable } from '@backstage/plugin-catalog';
import { CatalogIndexPage } from '@backstage/plugin-catalog/alpha';

// The stock columns give half the width to fields that resources leave empty.
const columns = [
  { ...CatalogTable.columns.createNameColumn(), width: '22%' },
  { ...CatalogTable.columns.createSpecTypeColumn(), width: '22%' },
  { ...CatalogTable.columns.createOwnerColumn(), width: '14%' },
  { ...CatalogTable.columns.createMetadataDescriptionColumn(), width: '42%' },
];

/** The catalog, opened on what Berth found in the clusters. */
export function CatalogHome() {
  return (
    <CatalogIndexPage
      initialKind="resource"
      initiallySelectedFilter="all"
      columns={columns}
      actions={[]}
      pagination={{ mode: 'cursor', limit: 100 }}
    />
  );
}
