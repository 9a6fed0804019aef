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
import { ConfiguredCluster } from '../resources/readClusters';
import { Publisher } from './findPublishers';
import {
  PULL_REQUEST_TEMPLATES,
  pullRequestTemplates,
} from './pullRequestTemplates';
import { readShippedTemplates, Template } from './shippedTemplates';
import { tidyReview } from './tidyReview';

const PROVIDER_NAME = 'berth-templates';
// A provider of their own, so that they stay in the catalog while the scaffolder starts.
const PULL_REQUEST_PROVIDER_NAME = 'berth-pull-request-templates';

/** Provides the templates that ship with Berth. A template's tags name the kind of cluster that it is for. */
export class TemplateProvider implements EntityProvider {
  static async fromConfig(
    config: Config,
    clusters: ConfiguredCluster[],
  ): Promise<TemplateProvider> {
    const shipped = await readShippedTemplates();
    const names = [
      ...shipped.map(({ metadata }) => metadata.name),
      ...PULL_REQUEST_TEMPLATES,
    ];
    const chosen = config.getOptionalStringArray('berth.templates');
    const unknown = chosen?.find(name => !names.includes(name));
    if (unknown !== undefined) {
      throw new InputError(
        `Invalid config at 'berth.templates': there is no template "${unknown}". Choose from ${names.join(', ')}.`,
      );
    }
    const owner = config.getOptionalString('berth.ownership.defaultOwner');
    return new TemplateProvider({ shipped, clusters, chosen, owner });
  }

  private constructor(
    private readonly options: {
      shipped: Template[];
      clusters: ConfiguredCluster[];
      chosen?: string[];
      owner?: string;
    },
  ) {}

  getProviderName(): string {
    return PROVIDER_NAME;
  }

  connect(connection: EntityProviderConnection): Promise<void> {
    return this.provide(this.options.shipped, PROVIDER_NAME, connection);
  }

  /** The provider of those that open a pull request. `follow` calls back whenever it has learnt how the portal can. */
  forPullRequests(
    follow: (onFound: (publishers: Publisher[]) => Promise<void>) => void,
  ): EntityProvider {
    return {
      getProviderName: () => PULL_REQUEST_PROVIDER_NAME,
      // The catalog waits for `connect`, and following has no end.
      connect: async connection => {
        follow(publishers =>
          this.provide(
            publishers.length > 0
              ? pullRequestTemplates(this.options.shipped, publishers)
              : [],
            PULL_REQUEST_PROVIDER_NAME,
            connection,
          ),
        );
      },
    };
  }

  private provide(
    templates: Template[],
    locationKey: string,
    connection: EntityProviderConnection,
  ): Promise<void> {
    const { clusters, chosen, owner } = this.options;
    return connection.applyMutation({
      type: 'full',
      entities: templates
        .filter(
          template =>
            chosen?.includes(template.metadata.name) ??
            clusters.some(cluster => canRunOn(template, cluster)),
        )
        .map(template => ({ entity: toEntity(template, owner), locationKey })),
    });
  }
}

function canRunOn(
  { metadata, spec }: Template,
  { kind, writes }: ConfiguredCluster,
) {
  const [{ action, input }] = spec.steps;
  const onlyRenders = action.endsWith(':render') || input.mode === 'render';
  return metadata.tags?.includes(kind) && (writes || onlyRenders);
}

function toEntity(template: Template, owner: string | undefined): Entity {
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
    spec: {
      ...template.spec,
      parameters: template.spec.parameters.map(tidyReview),
      ...(owner && { owner }),
    },
  };
}
