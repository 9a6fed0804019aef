import {
  KubernetesNode,
  KubernetesNodePool,
  RestrictedProject,
  Server,
  TapWorkload,
} from '@berth/backstage-plugin-berth-common';
import { GIB, resource } from './resources';

export function workload(changes?: Partial<TapWorkload>): TapWorkload {
  return {
    ...resource('archive'),
    type: 'tap-workload',
    namespace: 'team-a',
    state: 'ready',
    steps: [{ name: 'image-provider', state: 'ready' }],
    volumes: [],
    ...changes,
  };
}

export function server(changes?: Partial<Server>): Server {
  return {
    ...resource('web'),
    type: 'kubernetes-server',
    namespace: 'team-a',
    instances: [{ name: 'web-0', node: 'special-1', state: 'running' }],
    stopped: false,
    volumes: [],
    ...changes,
  };
}

export function kubernetesNode(
  changes?: Partial<KubernetesNode>,
): KubernetesNode {
  return {
    name: 'special-1',
    ready: true,
    cordoned: false,
    tainted: true,
    allocatable: { cpuMillis: 4000, memoryBytes: 8 * GIB },
    free: { cpuMillis: 2750, memoryBytes: 6 * GIB },
    ...changes,
  };
}

export function kubernetesNodePool(
  changes?: Partial<KubernetesNodePool>,
): KubernetesNodePool {
  return {
    ...resource('special'),
    type: 'kubernetes-node-pool',
    selector: { type: 'special' },
    groups: ['group:default/team-a'],
    nodes: [kubernetesNode()],
    projects: { items: [], hidden: 0 },
    othersKeptOff: { state: 'enforced', evidence: [] },
    ...changes,
  };
}

export function project(
  changes?: Partial<RestrictedProject>,
): RestrictedProject {
  return {
    ...resource('team-a-ml'),
    type: 'restricted-project',
    managed: true,
    selector: 'type=special',
    nodePool: { name: 'special', entityRef: kubernetesNodePool().entityRef },
    nodes: [kubernetesNode()],
    projects: { items: [], hidden: 0 },
    podsStayOn: {
      state: 'enforced',
      evidence: [{ status: 'met', summary: 'A trial pod got the selector.' }],
    },
    othersKeptOff: {
      state: 'taint-only',
      evidence: [{ status: 'unmet', summary: 'The guard is not installed.' }],
    },
    quota: [],
    ...changes,
  };
}
