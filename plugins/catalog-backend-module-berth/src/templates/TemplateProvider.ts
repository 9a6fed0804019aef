import { readFile } from 'node:fs/promises';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  Entity,
} from '@backstage/catalog-model';
import { Config } from '@backstage/config';
import { InputError } from '@backstage/errors';
import {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { parse } from 'yaml';
import { ConfiguredCluster } from '../resources/readClusters';

const PROVIDER_NAME = 'berth-templates';

/** Each shipped template, and the kind of cluster that it is for. */
const TEMPLATES: Record<string, ConfiguredCluster['kind']> = {
  'server-with-volumes': 'kubernetes',
  'restricted-project': 'kubernetes',
};

/** Provides the templates that ship with Berth. */
export class TemplateProvider implements EntityProvider {
  static fromConfig(
    config: Config,
    clusters: ConfiguredCluster[],
  ): TemplateProvider {
    const shipped = Object.keys(TEMPLATES);
    const chosen = config.getOptionalStringArray('berth.templates');
    const unknown = chosen?.find(name => !shipped.includes(name));
    if (unknown !== undefined) {
      throw new InputError(
        `Invalid config at 'berth.templates': there is no template "${unknown}". Choose from ${shipped.join(', ')}.`,
      );
    }
    return new TemplateProvider(
      chosen ??
        shipped.filter(name =>
          clusters.some(({ kind }) => kind === TEMPLATES[name]),
        ),
      config.getOptionalString('berth.ownership.defaultOwner'),
    );
  }

  private constructor(
    private readonly names: string[],
    private readonly owner: string | undefined,
  ) {}

  getProviderName(): string {
    return PROVIDER_NAME;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const entities = await Promise.all(this.names.map(name => this.load(name)));
    await connection.applyMutation({
      type: 'full',
      entities: entities.map(entity => ({
        entity,
        locationKey: PROVIDER_NAME,
      })),
    });
  }

  private async load(name: string): Promise<Entity> {
    const path = resolvePackagePath(
      '@berth/backstage-plugin-catalog-backend-module-berth',
      'templates',
      `${name}.yaml`,
    );
    const template: Entity = parse(await readFile(path, 'utf8'));
    const location = `${PROVIDER_NAME}:${name}`;
    return {
      ...template,
      metadata: {
        ...template.metadata,
        annotations: {
          ...template.metadata.annotations,
          [ANNOTATION_LOCATION]: location,
          [ANNOTATION_ORIGIN_LOCATION]: location,
        },
      },
      spec: { ...template.spec, ...(this.owner && { owner: this.owner }) },
    };
  }
}
