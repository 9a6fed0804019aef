import { JsonObject } from '@backstage/types';
import { Publisher } from './findPublishers';
import { FormStep, Template } from './shippedTemplates';

interface Variant {
  /** The shipped template whose form and step it takes. */
  basedOn: string;
  metadata: { name: string; title: string; description: string };
  /** What the pull request is called, and what its reviewer must do. */
  pullRequest: { title: string; description: string };
  folderHint: string;
  adapt?(template: Template): void;
}

const NEW_VOLUME: FormStep = {
  title: 'Volume',
  required: ['id', 'size', 'plugin', 'mountPath'],
  properties: {
    id: {
      title: 'Id',
      type: 'string',
      description:
        "What the job gives as the volume's source, such as orders-data.",
    },
    size: {
      title: 'Size',
      type: 'string',
      description:
        'With a unit, like 20Gi. A volume can grow later, but never shrink.',
      'ui:field': 'BerthSize',
    },
    plugin: {
      title: 'Plugin',
      type: 'string',
      'ui:field': 'BerthPluginPicker',
    },
    class: {
      title: 'Class',
      type: 'string',
      'ui:field': 'BerthStorageClassPicker',
      'ui:options': { kind: 'nomad' },
    },
    mountPath: {
      title: 'Mount path',
      type: 'string',
      description: 'Such as /var/lib/mysql.',
    },
  },
};

/** Has the service's template make its one volume too. */
function withNewVolume({ spec }: Template): void {
  const id = 'berth:nomad:volume:create';
  const volume = { source: 'id', plugin: 'plugin', mountPath: 'mountPath' };
  const from = (
    fields: Record<string, string>,
    spell: (field: string) => string,
  ) =>
    Object.fromEntries(
      Object.entries(fields).map(([key, field]) => [key, spell(field)]),
    );
  const parameter = (field: string) => `\${{ parameters.${field} }}`;

  const at = spec.parameters.findIndex(({ title }) => title === 'Volumes');
  const { checks } = spec.parameters[at].properties;
  spec.parameters[at] = {
    ...NEW_VOLUME,
    properties: { ...NEW_VOLUME.properties, checks },
  };
  const [job] = spec.steps;
  for (const { properties } of spec.parameters) {
    const input = { volumes: [from(volume, field => `$${field}`)] };
    properties.checks['ui:options'] = {
      actions: [{ id }, { id: job.action, input }],
    };
  }
  job.input.volumes = [from(volume, parameter)];
  job.input.declaredIn =
    '${{ (parameters.repoUrl | parseRepoUrl).host }}/${{ parameters.repoUrl | projectSlug }}';
  const names = [
    'cluster',
    'region',
    'namespace',
    'owner',
    'id',
    'size',
    'plugin',
    'class',
  ];
  spec.steps.unshift({
    id: 'volume',
    action: id,
    input: Object.fromEntries(names.map(name => [name, parameter(name)])),
  });
}

const VARIANTS: Variant[] = [
  {
    basedOn: 'server-with-volumes',
    metadata: {
      name: 'server-pull-request',
      title: 'Server with volumes, by pull request',
      description:
        'Open a pull request with the manifests and the Component of a new server, or of a change to one. No cluster is changed.',
    },
    pullRequest: {
      title: 'Run ${{ parameters.name }} in ${{ parameters.namespace }}',
      description: 'Apply config/workload.yaml to ${{ parameters.cluster }}.',
    },
    folderHint: 'apps/orders',
  },
  {
    basedOn: 'restricted-project',
    metadata: {
      name: 'project-pull-request',
      title: 'Project on a node pool, by pull request',
      description:
        'Open a pull request with the manifests of a new project, or of a change to one. No cluster is changed.',
    },
    pullRequest: {
      title:
        'Have the project ${{ parameters.name }} on the pool ${{ parameters.nodePool }}',
      description:
        'Apply projects/${{ parameters.name }}.yaml to ${{ parameters.cluster }}.',
    },
    folderHint: 'teams/ml',
    adapt: ({ spec }) =>
      Object.assign(spec.steps[0].input, { component: true }),
  },
  {
    basedOn: 'nomad-stateful-service',
    metadata: {
      name: 'nomad-service-pull-request',
      title: 'Nomad volume and service, by pull request',
      description:
        'Open a pull request with a volume, the job that mounts it and its Component, or with a change to them. No cluster is changed.',
    },
    pullRequest: {
      title: 'Run ${{ parameters.name }} in ${{ parameters.namespace }}',
      description:
        'On ${{ parameters.cluster }}, give the volume file to "nomad volume create", and then the job file to "nomad job run".',
    },
    folderHint: 'jobs/orders-db',
    adapt: withNewVolume,
  },
];

export const PULL_REQUEST_TEMPLATES = VARIANTS.map(
  ({ metadata }) => metadata.name,
);

/** Templates that ask what the shipped ones ask, and then open a pull request with the rendered files. */
export function pullRequestTemplates(
  shipped: Template[],
  publishers: Publisher[],
): Template[] {
  return VARIANTS.map(variant => {
    // Through JSON, so that what a YAML alias shares is changed in one place at a time.
    const template: Template = JSON.parse(
      JSON.stringify(
        shipped.find(({ metadata }) => metadata.name === variant.basedOn),
      ),
    );
    Object.assign(template.metadata, variant.metadata);
    variant.adapt?.(template);
    const { spec } = template;
    changeForm(spec.parameters, variant, publishers);
    for (const step of spec.steps) {
      const { dryRun, ...input } = step.input;
      step.name = step.id === 'volume' ? 'Write the volume' : 'Write the files';
      step.input = {
        ...input,
        mode: 'render',
        targetPath: '${{ parameters.targetPath }}',
      };
    }
    spec.steps.push(...publishSteps(publishers, variant));
    spec.output = {
      links: publishers.map(({ kind, urlOutput }) => ({
        if: `\${{ steps.${kind}.output.${urlOutput} }}`,
        title: 'Open the pull request',
        url: `\${{ steps.${kind}.output.${urlOutput} }}`,
      })),
      text: [
        {
          title: 'The pull request is open',
          content:
            'Nothing was changed in the cluster. Once it is merged and applied, Berth shows what it made. To have its Component in the catalog, register its `catalog-info.yaml`.',
        },
      ],
    };
    return template;
  });
}

function changeForm(
  steps: FormStep[],
  { folderHint }: Variant,
  publishers: Publisher[],
): void {
  const [first] = steps;
  // Berth's fields read this, and then offer and check what can be rendered.
  first.properties.mode = {
    type: 'string',
    default: 'render',
    'ui:widget': 'hidden',
    'ui:backstage': { review: { show: false } },
  };
  for (const { properties } of steps) {
    delete properties.dryRun;
    for (const field of [properties.envText, properties.argsText].filter(
      Boolean,
    )) {
      field.description = `${String(field.description).split('. ')[0]}. They are committed in the clear, so give no password here.`;
    }
  }
  const properties: Record<string, JsonObject> = {
    repoUrl: {
      title: 'Repository',
      type: 'string',
      'ui:field': 'RepoUrlPicker',
      'ui:options': { allowedHosts: publishers.flatMap(({ hosts }) => hosts) },
    },
    targetPath: {
      title: 'Folder',
      type: 'string',
      description: `Where the files go, such as ${folderHint}. Files of the same names are replaced, so for a change give the folder that has them.`,
    },
    checks: first.properties.checks,
  };
  steps.splice(-1, 0, {
    title: 'Repository',
    required: ['repoUrl', 'targetPath'],
    properties,
  });
}

/** Exactly one of these runs, so that the task cannot end without a pull request. */
function publishSteps(publishers: Publisher[], { pullRequest }: Variant) {
  const isOn = (some: Publisher[]) =>
    `((parameters.repoUrl | parseRepoUrl).host in ${JSON.stringify(some.flatMap(({ hosts }) => hosts))})`;
  return publishers.map(({ kind, action }, index) => ({
    id: kind,
    name: 'Open the pull request',
    if: `\${{ ${index === 0 ? `not ${isOn(publishers.slice(1))}` : isOn([publishers[index]])} }}`,
    action,
    input: {
      ...pullRequest,
      repoUrl: '${{ parameters.repoUrl }}',
      branchName: 'berth/${{ parameters.name }}-${{ context.task.id }}',
    },
  }));
}
