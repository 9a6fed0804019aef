import { Allocation } from './collections/allocations';
import { CsiPlugin } from './collections/csiPlugins';
import { CsiVolume, CsiVolumeDetail } from './collections/csiVolumes';
import { HostVolume } from './collections/hostVolumes';
import { Job, JobDetail } from './collections/jobs';
import { Namespace } from './collections/namespaces';
import { NodePool } from './collections/nodePools';
import { Node } from './collections/nodes';
import { Entry } from './sync/CollectionReader';

/** What Berth knows of one Nomad region at one moment. */
export interface RegionState {
  region: string;
  namespaces: Entry<Namespace>[];
  csiVolumes: Entry<CsiVolume, CsiVolumeDetail>[];
  hostVolumes: Entry<HostVolume, { requestedBytes?: number }>[];
  csiPlugins: Entry<CsiPlugin>[];
  nodes: Entry<Node>[];
  nodePools: Entry<NodePool>[];
  jobs: Entry<Job, JobDetail>[];
  allocations: Entry<Allocation>[];
  /** Whether nodes and allocations are of the latest attempt to read them. */
  placementIsCurrent: boolean;
  nodesWereRead: boolean;
  /** Whether `allocations` has those of every namespace. */
  seesAllAllocations: boolean;
}
