import { parseEntityRef } from '@backstage/catalog-model';
import { ProjectCreateInput } from '@berth/backstage-plugin-berth-common';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { Flavour } from './ClusterReader';
import { formatSelector } from './formatSelector';
import { managedMetadata } from './managedMetadata';
import { Manifest } from './Manifest';

/** The key of a pool's taint, and of the label on namespaces that may use the pool. */
export const POOL_KEY = 'berth/pool';

const RBAC = 'rbac.authorization.k8s.io';

// Never both: OpenShift skips its stricter check where it finds the upstream annotation.
const SELECTOR_ANNOTATIONS = {
  openshift: 'openshift.io/node-selector',
  kubernetes: 'scheduler.alpha.kubernetes.io/node-selector',
};

export interface Project {
  input: ProjectCreateInput;
  pool: KubernetesNodePoolConfig;
  flavour: Flavour;
}

export interface ProjectManifests {
  namespace: Manifest;
  quota?: Manifest;
  admins: Manifest;
}

/** A Namespace and not a ProjectRequest, which drops annotations and ignores a dry run. */
export function projectManifests(project: Project): ProjectManifests {
  const { input, pool, flavour } = project;
  const admins = adminsOf(input);
  const hard = limitsOf(input);
  return {
    namespace: {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: managedMetadata(input.owner, {
        name: input.name,
        labels: { [POOL_KEY]: pool.name },
        annotations: {
          [SELECTOR_ANNOTATIONS[flavour]]: formatSelector(pool.selector),
          'scheduler.alpha.kubernetes.io/defaultTolerations': JSON.stringify([
            {
              key: POOL_KEY,
              operator: 'Equal',
              value: pool.name,
              effect: 'NoSchedule',
            },
          ]),
          // Tells a repeat from another request, even when the first one stopped half-way.
          'berth/admins-and-quota': JSON.stringify({ admins, quota: hard }),
        },
      }),
    },
    quota: hard && {
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: managedMetadata(input.owner, {
        name: 'berth-quota',
        namespace: input.name,
      }),
      spec: { hard },
    },
    admins: roleBinding(input, {
      name: 'berth-admins',
      role: 'admin',
      subjects: admins.map(admin => ({ apiGroup: RBAC, ...admin })),
    }),
  };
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
  input: ProjectCreateInput,
  binding: { name: string; role: string; subjects: object[] },
): Manifest {
  return {
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata: managedMetadata(input.owner, {
      name: binding.name,
      namespace: input.name,
    }),
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: binding.role },
    subjects: binding.subjects,
  };
}

// Sorted and unique, so that the order in which they were typed does not make another input.
function adminsOf({ admins = [], owner }: ProjectCreateInput) {
  if (admins.length === 0) {
    const { kind, name } = parseEntityRef(owner);
    return [{ kind: kind === 'user' ? 'User' : 'Group', name }];
  }
  const unique = new Map(
    admins.map(({ kind, name }) => [`${kind}:${name}`, { kind, name }]),
  );
  return [...unique]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, admin]) => admin);
}

function limitsOf({ quota = {} }: ProjectCreateInput) {
  const limits = Object.entries({
    'requests.cpu': quota.cpu,
    'requests.memory': quota.memory?.quantity,
    'requests.storage': quota.storage?.quantity,
    pods: quota.pods?.toString(),
  }).filter(([, limit]) => limit !== undefined);
  return limits.length > 0 ? Object.fromEntries(limits) : undefined;
}
