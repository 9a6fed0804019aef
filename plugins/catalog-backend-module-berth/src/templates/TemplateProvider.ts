import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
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

/** Provides the templates that ship with Berth. A template's tags name the kind of cluster that it is for. */
export class TemplateProvider implements EntityProvider {
  static async fromConfig(
    config: Config,
    clusters: ConfiguredCluster[],
  ): Promise<TemplateProvider> {
    const shipped = await readShippedTemplates();
    const names = shipped.map(({ metadata }) => metadata.name);
    const chosen = config.getOptionalStringArray('berth.templates');
    const unknown = chosen?.find(name => !names.includes(name));
    if (unknown !== undefined) {
      throw new InputError(
        `Invalid config at 'berth.templates': there is no template "${unknown}". Choose from ${names.join(', ')}.`,
      );
    }
    const owner = config.getOptionalString('berth.ownership.defaultOwner');
    return new TemplateProvider(
      shipped
        .filter(
          ({ metadata }) =>
            chosen?.includes(metadata.name) ??
            clusters.some(({ kind }) => metadata.tags?.includes(kind)),
        )
        .map(template => toEntity(template, owner)),
    );
  }

  private constructor(private readonly templates: Entity[]) {}

  getProviderName(): string {
    return PROVIDER_NAME;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    await connection.applyMutation({
      type: 'full',
      entities: this.templates.map(entity => ({
        entity,
        locationKey: PROVIDER_NAME,
      })),
    });
  }
}

async function readShippedTemplates(): Promise<Entity[]> {
  const folder = resolvePackagePath(
    '@berth/backstage-plugin-catalog-backend-module-berth',
    'templates',
  );
  const files = await readdir(folder);
  return Promise.all(
    files.map(async file => parse(await readFile(join(folder, file), 'utf8'))),
  );
}

function toEntity(template: Entity, owner: string | undefined): Entity {
  const location = `${PROVIDER_NAME}:${template.metadata.name}`;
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
    spec: { ...template.spec, ...(owner && { owner }) },
  };
}
