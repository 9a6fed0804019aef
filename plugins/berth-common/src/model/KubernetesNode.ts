/**
 * CPU in thousandths of a core, and memory in bytes.
 *
 * @public
 */
export interface NodeCapacity {
  cpuMillis: number;
  memoryBytes: number;
}

/**
 * A node of a Kubernetes cluster.
 *
 * @public
 */
export interface KubernetesNode {
  name: string;
  ready: boolean;
  cordoned: boolean;
  /** Whether it has the taint `berth/pool` of its pool. */
  tainted: boolean;
  allocatable: NodeCapacity;
  /** What the requests of its pods leave. Absent when Berth cannot read pods. */
  free?: NodeCapacity;
  uiUrl?: string;
}
