import { WorkloadCreateInput } from '@berth/backstage-plugin-berth-common';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { Manifest } from '../../kubernetes/write/Manifest';
import { KubernetesTarget } from '../kubernetes/KubernetesTargets';

/** A workload that someone has asked for. */
export interface Proposal {
  input: WorkloadCreateInput;
  /** In a shared namespace, a leftover claim that names no owner may be another team's. */
  mayAdoptUnowned: boolean;
  /** The Workload, or the Deployment, comes first. */
  manifests: Manifest[];
  target: KubernetesTarget;
  /** Absent for a render. */
  writer?: ClusterWriter;
}
