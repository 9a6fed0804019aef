import { Allocation } from './collections/allocations';
import { BlockedEvaluation } from './collections/blockedEvaluations';
import { CsiPlugin, CsiPluginDetail } from './collections/csiPlugins';
import { CsiVolume, CsiVolumeDetail } from './collections/csiVolumes';
import { HostVolume, HostVolumeDetail } from './collections/hostVolumes';
import { Job, JobDetail } from './collections/jobs';
import { Namespace } from './collections/namespaces';
import { NodePool } from './collections/nodePools';
import { Node } from './collections/nodes';
import { StorageListing } from './StorageLister';
import { Entry } from './sync/CollectionReader';

/** What Berth knows of one Nomad region at one moment. */
export interface RegionState {
  region: string;
  namespaces: Entry<Namespace>[];
  csiVolumes: Entry<CsiVolume, CsiVolumeDetail>[];
  hostVolumes: Entry<HostVolume, HostVolumeDetail>[];
  csiPlugins: Entry<CsiPlugin, CsiPluginDetail>[];
  nodes: Entry<Node>[];
  nodePools: Entry<NodePool>[];
  jobs: Entry<Job, JobDetail>[];
  allocations: Entry<Allocation>[];
  blockedEvaluations: Entry<BlockedEvaluation>[];
  /** What each plugin says that its storage holds, by plugin id. */
  storage: ReadonlyMap<string, StorageListing>;
  /** The allocations that ended longer ago than the grace period, and still hold a claim. */
  lingeringAllocations: ReadonlySet<string>;
  /** The namespaces whose jobs are all in `jobs`, as of the latest read. */
  namespacesWithKnownJobs: ReadonlySet<string>;
  /** Whether nodes and allocations are of the latest attempt to read them. */
  placementIsCurrent: boolean;
  nodesWereRead: boolean;
  /** Whether `allocations` has those of every namespace. */
  seesAllAllocations: boolean;
}
