import { findJobPolicies, PolicyReading } from '../../autoscaling';
import { CollectionSpec, Listed, namespaceGuard } from '../sync/CollectionSpec';
import { DockerVolumeMount, readDockerVolumes } from './readDockerVolumes';

interface Stub {
  ID: string;
  Namespace: string;
  CreateIndex: number;
  JobModifyIndex: number;
  Stop: boolean;
}

interface WireTask {
  Driver: string;
  Config: Record<string, unknown> | null;
  Templates: Array<{
    DestPath: string;
    EmbeddedTmpl: string;
    LeftDelim: string;
    RightDelim: string;
  }> | null;
}

interface Wire {
  Datacenters: string[] | null;
  NodePool: string;
  TaskGroups: Array<{
    Name: string;
    Volumes: Record<
      string,
      { Type: string; Source: string; PerAlloc: boolean }
    > | null;
    Tasks: WireTask[] | null;
  }> | null;
}

export interface Job extends Listed {
  namespace: string;
  stopped: boolean;
}

export interface VolumeRequest {
  group: string;
  type: string;
  source: string;
  perAlloc: boolean;
}

/** All that is kept of a job. Its templates, env and args hold passwords. */
export interface JobDetail {
  /** Patterns, in which `*` matches any text. */
  datacenters: string[];
  nodePool: string;
  volumeRequests: VolumeRequest[];
  dockerVolumes: Array<DockerVolumeMount & { group: string }>;
  scaling: PolicyReading;
  /** The groups whose tasks carry the policies. */
  autoscalerGroups: string[];
}

// Nomad routes on the end of the path, so `web/allocations` would be read as the allocations of `web`.
const SUBROUTE =
  /\/(evaluate|allocations|evaluations|force|plan|summary|payload|dispatch|versions|revert|deployments?|stable|scale|services|submission|actions?|tag)$/;

export const jobs: CollectionSpec<Job, JobDetail> = {
  label: 'jobs',
  right: 'list-jobs',
  // Periodic and dispatched runs repeat their parent, and there may be thousands.
  list: {
    path: '/v1/jobs',
    query: { namespace: '*', filter: 'ParentID == ""' },
  },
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
  }),
  toDetail: (wire: Wire) => {
    const groups = wire.TaskGroups ?? [];
    const scaling = policiesOf(groups);
    return {
      datacenters: wire.Datacenters ?? ['*'],
      nodePool: wire.NodePool || 'default',
      volumeRequests: groups.flatMap(group =>
        Object.values(group.Volumes ?? {}).map(volume => ({
          group: group.Name,
          type: volume.Type,
          source: volume.Source,
          perAlloc: volume.PerAlloc,
        })),
      ),
      dockerVolumes: groups.flatMap(group =>
        (group.Tasks ?? [])
          .filter(task => task.Driver === 'docker')
          .flatMap(task => readDockerVolumes(task.Config ?? {}))
          .map(mount => ({ ...mount, group: group.Name })),
      ),
      scaling,
      autoscalerGroups: (hasPolicies(scaling) ? groups : [])
        .filter(group => hasPolicies(policiesOf([group])))
        .map(group => group.Name),
    };
  },
};

function policiesOf(
  groups: Array<{ Tasks: WireTask[] | null }>,
): PolicyReading {
  return findJobPolicies(
    groups.flatMap(group => group.Tasks ?? []).map(toAutoscalerTask),
  );
}

function hasPolicies({ policies, unreadable }: PolicyReading): boolean {
  return policies.length + unreadable.length > 0;
}

// A task's config is whatever its author wrote: only the driver checks it.
function toAutoscalerTask({ Config: config, Templates: templates }: WireTask) {
  return {
    command: typeof config?.command === 'string' ? config.command : undefined,
    args: Array.isArray(config?.args)
      ? config.args.filter(arg => typeof arg === 'string')
      : [],
    templates: (templates ?? []).map(template => ({
      destination: template.DestPath,
      text: template.EmbeddedTmpl,
      leftDelimiter: template.LeftDelim || undefined,
      rightDelimiter: template.RightDelim || undefined,
    })),
  };
}
