import { CollectionSpec, Listed, namespaceGuard } from '../CollectionSpec';
import { DockerVolumeMount, readDockerVolumes } from './readDockerVolumes';
import { Service, serviceOf } from './serviceOf';

interface Stub {
  ID: string;
  Namespace: string;
  CreateIndex: number;
  JobModifyIndex: number;
  Stop: boolean;
  JobSummary?: {
    Summary: Record<string, { Failed: number }> | null;
    Children: { Dead: number } | null;
  } | null;
}

interface Constrained {
  Constraints?: Array<{
    LTarget: string;
    Operand: string;
    RTarget: string;
  }> | null;
}

interface WireTask extends Constrained {
  Name: string;
  Driver: string;
  CSIPluginConfig?: { ID: string; Type: string } | null;
  Config: Record<string, unknown> | null;
  Artifacts?: Array<{ GetterSource: string }> | null;
  Resources?: { CPU: number; MemoryMB: number } | null;
  Templates: Array<{
    DestPath: string;
    EmbeddedTmpl: string;
    LeftDelim: string;
    RightDelim: string;
  }> | null;
}

interface WireVolume {
  Type: string;
  Source: string;
  PerAlloc: boolean;
  ReadOnly: boolean;
  Sticky?: boolean;
  AccessMode: string;
}

export interface WireJob extends Constrained {
  ID: string;
  Type: string;
  Version: number;
  /** In nanoseconds. */
  SubmitTime: number;
  Meta?: Record<string, string> | null;
  Periodic?: object | null;
  ParameterizedJob?: object | null;
  Datacenters: string[] | null;
  NodePool: string;
  TaskGroups: Array<{
    Name: string;
    Count: number;
    ReschedulePolicy?: { Attempts: number; Unlimited: boolean } | null;
    Constraints?: Constrained['Constraints'];
    Volumes: Record<string, WireVolume> | null;
    Tasks: WireTask[] | null;
  }> | null;
}

export interface Job extends Listed {
  namespace: string;
  stopped: boolean;
  /** The index at which its specification last changed. */
  specIndex: number;
  /** Counts its failed allocations and its finished runs, which may come and go between two lists of allocations. */
  ended: number;
}

export interface TaskGroup {
  namespace: string;
  job: string;
  group: string;
}

export interface VolumeRequest {
  group: string;
  type: string;
  source: string;
  perAlloc: boolean;
  readOnly: boolean;
  sticky: boolean;
  /** Kept for a host volume only. */
  accessMode?: string;
}

/** `cpu` in MHz and `memory` in MB are the sums over the tasks of one allocation. */
export interface GroupDetail {
  name: string;
  count: number;
  /** Whether Nomad replaces a failed allocation. */
  reschedules: boolean;
  cpu: number;
  memory: number;
  /** The class that a constraint ties it to. */
  nodeClass?: string;
}

/** All that is kept of a job. Its templates, env and args hold passwords. */
export interface JobDetail {
  /** A `parent` is periodic or parameterized, and only its runs have allocations. */
  kind: 'service' | 'system' | 'batch' | 'parent';
  jobVersion: number;
  submittedAt: number;
  /** The CSI plugins whose node part it runs. */
  nodePlugins?: string[];
  /** Patterns, in which `*` matches any text. */
  datacenters: string[];
  nodePool: string;
  groups: GroupDetail[];
  volumeRequests: VolumeRequest[];
  dockerVolumes: Array<DockerVolumeMount & { group: string }>;
  service?: Service;
}

// Nomad routes on the end of the path, so `web/allocations` would be read as the allocations of `web`.
const SUBROUTE =
  /\/(evaluate|allocations|evaluations|force|plan|summary|payload|dispatch|versions|revert|deployments?|stable|scale|services|submission|actions?|tag)$/;

// Periodic and dispatched runs repeat their parent, and there may be thousands.
const NO_CHILDREN = 'ParentID == ""';

export const jobs: CollectionSpec<Job, JobDetail> = {
  label: 'jobs',
  right: 'list-jobs',
  list: { path: '/v1/jobs', query: { namespace: '*', filter: NO_CHILDREN } },
  // The index also moves with a job's summary, which each allocation changes.
  partialReads: { filter: NO_CHILDREN, indexMovesAlone: true },
  detailPath: '/v1/job',
  isAddressable: id =>
    !SUBROUTE.test(id) && id.split('/').every(part => !/^\.{0,2}$/.test(part)),
  guard: {
    by: 'namespace',
    probes: namespace => [
      {
        right: 'list-jobs',
        path: '/v1/jobs',
        query: { namespace, per_page: 1 },
      },
      ...namespaceGuard('read-job', '/v1/job').probes(namespace),
    ],
  },
  toItem: (stub: Stub) => ({
    id: stub.ID,
    namespace: stub.Namespace,
    version: `${stub.CreateIndex}.${stub.JobModifyIndex}`,
    stopped: stub.Stop,
    specIndex: stub.JobModifyIndex,
    ended: endedIn(stub.JobSummary),
  }),
  toDetail: toJobDetail,
};

export function toJobDetail(wire: WireJob): JobDetail {
  const groups = wire.TaskGroups ?? [];
  const nodePlugins = groups
    .flatMap(group => group.Tasks ?? [])
    .flatMap(({ CSIPluginConfig: plugin }) =>
      plugin && plugin.Type !== 'controller' ? plugin.ID : [],
    );
  return {
    kind: kindOf(wire),
    service: serviceOf(wire),
    jobVersion: wire.Version,
    submittedAt: wire.SubmitTime / 1e6,
    nodePlugins: nodePlugins.length > 0 ? nodePlugins : undefined,
    datacenters: wire.Datacenters ?? ['*'],
    nodePool: wire.NodePool || 'default',
    groups: groups.map(group => ({
      name: group.Name,
      count: group.Count,
      reschedules: Boolean(
        group.ReschedulePolicy?.Attempts || group.ReschedulePolicy?.Unlimited,
      ),
      cpu: sumOf(group.Tasks, 'CPU'),
      memory: sumOf(group.Tasks, 'MemoryMB'),
      nodeClass: nodeClassOf([wire, group, ...(group.Tasks ?? [])]),
    })),
    volumeRequests: groups.flatMap(group =>
      Object.values(group.Volumes ?? {}).map(volume => ({
        group: group.Name,
        type: volume.Type,
        source: volume.Source,
        perAlloc: volume.PerAlloc,
        readOnly: volume.ReadOnly,
        sticky: volume.Sticky === true,
        accessMode: (volume.Type === 'host' && volume.AccessMode) || undefined,
      })),
    ),
    dockerVolumes: groups.flatMap(group =>
      (group.Tasks ?? [])
        .filter(task => task.Driver === 'docker')
        .flatMap(task => readDockerVolumes(task.Config ?? {}))
        .map(mount => ({ ...mount, group: group.Name })),
    ),
  };
}

function kindOf(wire: WireJob): JobDetail['kind'] {
  if (wire.Periodic || wire.ParameterizedJob) {
    return 'parent';
  }
  if (wire.Type === 'system') {
    return 'system';
  }
  return wire.Type === 'service' ? 'service' : 'batch';
}

function endedIn(summary: Stub['JobSummary']): number {
  return Object.values(summary?.Summary ?? {}).reduce(
    (sum, { Failed }) => sum + Failed,
    summary?.Children?.Dead ?? 0,
  );
}

function sumOf(tasks: WireTask[] | null, resource: 'CPU' | 'MemoryMB'): number {
  return (tasks ?? []).reduce(
    (sum, task) => sum + (task.Resources?.[resource] ?? 0),
    0,
  );
}

function nodeClassOf(parts: Constrained[]): string | undefined {
  return parts
    .flatMap(part => part.Constraints ?? [])
    .find(
      ({ LTarget, Operand }) =>
        LTarget === '${node.class}' && ['=', '==', 'is'].includes(Operand),
    )?.RTarget;
}

/** For a periodic or dispatched run, the id of the job that it came from. */
export function parentJobOf(jobId: string): string {
  return jobId.replace(/\/(periodic-\d+|dispatch-\d+-\w+)$/, '');
}

export function groupKey({ namespace, job, group }: TaskGroup): string {
  return JSON.stringify([namespace, job, group]);
}
