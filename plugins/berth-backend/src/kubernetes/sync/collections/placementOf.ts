import { NodeCapacity } from '@berth/backstage-plugin-berth-common';
import { ObjectMeta } from '../../client/KubernetesClient';
import { readCapacity, WireCapacity } from '../../client/parseQuantity';

/** The room that a pod takes on its node. Every running pod has one, so it is kept small. */
export interface Placement extends NodeCapacity {
  namespace: string;
  name: string;
  node: string;
  /** The DaemonSet that made it. */
  daemonSet?: string;
}

interface Container {
  restartPolicy?: string;
  resources?: { requests?: WireCapacity };
}

interface Wire {
  metadata: ObjectMeta;
  spec: {
    nodeName?: string;
    containers?: Container[];
    initContainers?: Container[];
    resources?: Container['resources'];
    overhead?: WireCapacity;
  };
  status?: { phase?: string };
}

/** Undefined for a pod that has no node yet, or has finished. */
export function placementOf(wire: Wire): Placement | undefined {
  const { metadata, spec, status } = wire;
  if (!spec.nodeName || ['Succeeded', 'Failed'].includes(status?.phase ?? '')) {
    return undefined;
  }
  const owner = metadata.ownerReferences?.find(({ controller }) => controller);
  return {
    ...(owner?.kind === 'DaemonSet' && { daemonSet: owner.name }),
    namespace: metadata.namespace ?? '',
    name: metadata.name,
    node: spec.nodeName,
    cpuMillis: requested(spec, 'cpuMillis'),
    memoryBytes: requested(spec, 'memoryBytes'),
  };
}

// As the scheduler counts: init containers run one by one, but a sidecar stays once it has started.
function requested(spec: Wire['spec'], resource: keyof NodeCapacity): number {
  const of = ({ resources }: Container) =>
    readCapacity(resources?.requests)[resource];
  let sidecars = 0;
  let starting = 0;
  for (const container of spec.initContainers ?? []) {
    starting = Math.max(starting, sidecars + of(container));
    sidecars += container.restartPolicy === 'Always' ? of(container) : 0;
  }
  const running = (spec.containers ?? []).reduce(
    (sum, container) => sum + of(container),
    sidecars,
  );
  const ofWholePod = of({ resources: spec.resources });
  return (
    (ofWholePod || Math.max(starting, running)) +
    readCapacity(spec.overhead)[resource]
  );
}
