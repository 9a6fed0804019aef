import { parseEntityRef } from '@backstage/catalog-model';
import { ProjectCreateInput } from '@berth/backstage-plugin-berth-common';
import { Flavour } from '../../client/ClusterReader';
import { managedMetadata } from '../../client/managedMetadata';
import { Manifest } from '../../client/Manifest';
import { formatSelector } from '../../client/nodeSelectors';
import {
  ANNOTATION_TOLERATIONS,
  POOL_KEY,
  PROJECT_ANNOTATIONS,
  SELECTOR_ANNOTATIONS,
} from '../../client/wellKnownNames';
import { GroupMapping } from '../../config/readGroupMapping';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { TrialPodConfig } from '../../config/readTrialPod';
import { Amounts, ContainerDefaults, projectLimits } from './projectLimits';

const RBAC = 'rbac.authorization.k8s.io';

// OpenShift puts these labels on its own namespaces. The router's label depends on the network plugin.
const TRUSTED_NAMESPACES = [
  { 'policy-group.network.openshift.io/ingress': '' },
  { 'network.openshift.io/policy-group': 'ingress' },
  { 'network.openshift.io/policy-group': 'monitoring' },
];

/** The spec of a NetworkPolicy that lets in only the project's own pods, the router and monitoring. */
const isolationPolicy = {
  podSelector: {},
  policyTypes: ['Ingress'],
  ingress: [
    {
      from: [
        { podSelector: {} },
        ...TRUSTED_NAMESPACES.map(matchLabels => ({
          namespaceSelector: { matchLabels },
        })),
      ],
    },
  ],
};

type Named = Pick<ProjectCreateInput, 'name' | 'owner'>;

export interface Project {
  input: ProjectCreateInput;
  pool: KubernetesNodePoolConfig;
  flavour: Flavour;
  groupMapping: GroupMapping;
  trialPodConfig: TrialPodConfig;
  requester: string;
}

export interface ProjectManifests {
  namespace: Manifest;
  /** Network isolation, quota and limit range, if the input asks for them. */
  policies: Manifest[];
  admins: Manifest;
}

export function projectManifests(project: Project): ProjectManifests {
  const { input } = project;
  const admins = projectAdmins(input, project.groupMapping);
  const { hard, defaults } = projectLimits(input);
  const isolated = input.networkIsolation || undefined;
  const policies: Array<Manifest | undefined> = [
    isolated && {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: metadataIn(input, 'berth-isolation'),
      spec: isolationPolicy,
    },
    hard && quotaManifest(input, hard),
    defaults && defaultsManifest(input, defaults),
  ];
  return {
    namespace: projectNamespace(project, {
      admins,
      quota: hard,
      defaults,
      isolated,
    }),
    policies: policies.filter(manifest => manifest !== undefined),
    admins: adminsManifest(input, project.groupMapping),
  };
}

export function quotaManifest(project: Named, hard: Amounts): Manifest {
  return {
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: metadataIn(project, 'berth-quota'),
    spec: { hard },
  };
}

export function defaultsManifest(
  project: Named,
  defaults: ContainerDefaults,
  otherLimits: object[] = [],
): Manifest {
  return {
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: metadataIn(project, 'berth-defaults'),
    spec: { limits: [{ type: 'Container', ...defaults }, ...otherLimits] },
  };
}

export function adminsManifest(
  project: Named & Pick<ProjectCreateInput, 'admins'>,
  groupMapping: GroupMapping,
): Manifest {
  return roleBinding(project, {
    name: 'berth-admins',
    role: 'admin',
    subjects: projectAdmins(project, groupMapping).map(admin => ({
      apiGroup: RBAC,
      ...admin,
    })),
  });
}

function metadataIn({ name: namespace, owner }: Named, name: string) {
  return managedMetadata(owner, { name, namespace });
}

/** Gives Berth's own write account its rights inside a project. */
export function writerBindingManifest(
  { input }: Project,
  account: string,
): Manifest {
  const [, namespace, name] =
    /^system:serviceaccount:([^:]+):([^:]+)$/.exec(account) ?? [];
  return roleBinding(input, {
    name: 'berth-workload-writer',
    role: 'berth-workload-writer',
    subjects: [
      name
        ? { kind: 'ServiceAccount', namespace, name }
        : { apiGroup: RBAC, kind: 'User', name: account },
    ],
  });
}

function roleBinding(
  project: Named,
  binding: { name: string; role: string; subjects: object[] },
): Manifest {
  return {
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata: metadataIn(project, binding.name),
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: binding.role },
    subjects: binding.subjects,
  };
}

/**
 * A Namespace and not a ProjectRequest, which drops annotations and ignores a dry run.
 * `contents` is what will be put in it.
 */
function projectNamespace(
  { input, pool, flavour, requester }: Project,
  contents: object,
): Manifest {
  const { displayName, description } = input;
  const toleration = {
    key: POOL_KEY,
    operator: 'Equal',
    value: pool.name,
    effect: 'NoSchedule',
  };
  return {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: managedMetadata(input.owner, {
      name: input.name,
      labels: {
        [POOL_KEY]: pool.name,
        ...(input.tapNamespace && { 'apps.tanzu.vmware.com/tap-ns': '' }),
      },
      annotations: {
        [SELECTOR_ANNOTATIONS[flavour]]: formatSelector(pool.selector),
        [ANNOTATION_TOLERATIONS]: JSON.stringify([toleration]),
        ...(displayName && { [PROJECT_ANNOTATIONS.displayName]: displayName }),
        ...(description && { [PROJECT_ANNOTATIONS.description]: description }),
        [PROJECT_ANNOTATIONS.requester]: requester,
        // Distinguishes a repeat from a different request, even if the first one stopped halfway.
        'berth/admins-and-quota': JSON.stringify(contents),
      },
    }),
  };
}

/** The admins in the input or, by default, the owner under its name in the cluster. */
function projectAdmins(
  { admins = [], owner }: Pick<ProjectCreateInput, 'admins' | 'owner'>,
  { prefix, groups }: GroupMapping,
): Array<{ kind: string; name: string }> {
  if (admins.length === 0) {
    const { kind, name } = parseEntityRef(owner);
    return kind === 'user'
      ? [{ kind: 'User', name }]
      : [{ kind: 'Group', name: groups.get(owner) ?? `${prefix}${name}` }];
  }
  // Sorted and unique, so that the order in which they were typed does not make another input.
  const unique = new Map(
    admins.map(({ kind, name }) => [`${kind}:${name}`, { kind, name }]),
  );
  return [...unique]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, admin]) => admin);
}
