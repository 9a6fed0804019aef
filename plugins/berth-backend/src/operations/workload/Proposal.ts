import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { Manifest } from '../../kubernetes/write/Manifest';
import { KubernetesTarget } from '../kubernetes/KubernetesTargets';

/** A workload that someone has asked for. */
export interface Proposal {
  input: WorkloadCreateInput;
  /** The Workload, or the Deployment, comes first. */
  manifests: Manifest[];
  target: KubernetesTarget;
  /** Absent for a render. */
  writer?: ClusterWriter;
}
