import { ProjectCreateInput } from '@berth/backstage-plugin-berth-common';
import { GroupMapping } from '../../config/readGroupMapping';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { Flavour } from './ClusterReader';
import { isolationPolicy } from './isolationPolicy';
import { managedMetadata } from './managedMetadata';
import { Manifest } from './Manifest';
import { projectAdmins } from './projectAdmins';
import { projectLimits } from './projectLimits';
import { projectNamespace } from './projectNamespace';

const RBAC = 'rbac.authorization.k8s.io';

export interface Project {
  input: ProjectCreateInput;
  pool: KubernetesNodePoolConfig;
  flavour: Flavour;
  groupMapping: GroupMapping;
  requester: string;
}

export interface ProjectManifests {
  namespace: Manifest;
  /** Network isolation, quota and limit range, as far as they are asked for. */
  bounds: Manifest[];
  admins: Manifest;
}

export function projectManifests(project: Project): ProjectManifests {
  const { input } = project;
  const admins = projectAdmins(input, project.groupMapping);
  const { hard, defaults } = projectLimits(input);
  const isolated = input.networkIsolation || undefined;
  const named = (name: string) =>
    managedMetadata(input.owner, { name, namespace: input.name });
  const bounds: Array<Manifest | undefined> = [
    isolated && {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: named('berth-isolation'),
      spec: isolationPolicy,
    },
    hard && {
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: named('berth-quota'),
      spec: { hard },
    },
    defaults && {
      apiVersion: 'v1',
      kind: 'LimitRange',
      metadata: named('berth-defaults'),
      spec: { limits: [{ type: 'Container', ...defaults }] },
    },
  ];
  return {
    namespace: projectNamespace(project, {
      admins,
      quota: hard,
      defaults,
      isolated,
    }),
    bounds: bounds.filter(manifest => manifest !== undefined),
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
