import {
  AuthService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import { Entity } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  ANNOTATION_CLUSTER,
  ANNOTATION_ID,
  ANNOTATION_NAMESPACE,
  componentAnnotations,
} from '@berth/backstage-plugin-berth-common';

const annotation = (name: string) => `metadata.annotations.${name}`;
const LINK_FIELDS = [
  ...Object.values(componentAnnotations).map(annotation),
  'spec.dependsOn',
];

/**
 * Names under which the catalog holds entities of a Nomad cluster. Nomad hides what a token
 * may not read, so after a restart these tell Berth whose rights it has to prove.
 */
export interface CataloguedNames {
  namespaces: string[];
  nodePools: string[];
}

/** What Berth's backend asks of the catalog. */
export class CatalogReader {
  constructor(
    private readonly catalog: CatalogService,
    private readonly auth: AuthService,
  ) {}

  /** The components that point at something, with just the fields that do. */
  async components(): Promise<Entity[]> {
    const { items } = await this.catalog.getEntities(
      {
        filter: LINK_FIELDS.map(field => ({
          kind: 'Component',
          [field]: CATALOG_FILTER_EXISTS,
        })),
        fields: [
          'kind',
          'metadata.name',
          'metadata.namespace',
          'spec.system',
          ...LINK_FIELDS,
        ],
      },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    return items;
  }

  async cataloguedNames(cluster: string): Promise<CataloguedNames> {
    const inCluster = { [annotation(ANNOTATION_CLUSTER)]: cluster };
    return {
      namespaces: await this.values(ANNOTATION_NAMESPACE, inCluster),
      nodePools: await this.values(ANNOTATION_ID, {
        ...inCluster,
        'spec.type': 'nomad-node-pool',
      }),
    };
  }

  /** Those of the entities that the catalog lets the caller read. */
  async readable(
    entityRefs: string[],
    credentials: BackstageCredentials,
  ): Promise<Set<string>> {
    if (entityRefs.length === 0) {
      return new Set();
    }
    const { items } = await this.catalog.getEntitiesByRefs(
      { entityRefs, fields: ['kind'] },
      { credentials },
    );
    return new Set(entityRefs.filter((_, index) => items[index]));
  }

  private async values(
    name: string,
    filter: Record<string, string>,
  ): Promise<string[]> {
    const facet = annotation(name);
    const { facets } = await this.catalog.getEntityFacets(
      { facets: [facet], filter },
      { credentials: await this.auth.getOwnServiceCredentials() },
    );
    // Anyone can write an annotation, and Nomad allows only such names.
    return (facets[facet] ?? [])
      .map(({ value }) => value)
      .filter(value => /^[\w-]{1,128}$/.test(value));
  }
}
