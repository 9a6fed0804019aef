import { Compute } from '@berth/backstage-plugin-berth-common';
import { CollectionSpec, Listed } from '../CollectionSpec';
import { parentJobOf } from './jobs';

const FINISHED = ['complete', 'failed', 'lost'];

export interface AllocationStub {
  ID: string;
  Name: string;
  Namespace: string;
  JobID: string;
  TaskGroup: string;
  NodeID: string;
  NodeName: string;
  DesiredStatus: string;
  ClientStatus: string;
  JobVersion: number;
  DeploymentStatus?: { Healthy: boolean | null; Canary: boolean } | null;
  ModifyIndex: number;
  /** In nanoseconds. */
  CreateTime: number;
  AllocatedResources?: {
    Tasks: Record<
      string,
      { Cpu: { CpuShares: number }; Memory: { MemoryMB: number } }
    > | null;
  } | null;
}

/** An allocation that has not finished. */
export interface Allocation extends Listed {
  namespace: string;
  /** For a periodic or dispatched run, the job that it came from. */
  job: string;
  group: string;
  /** Such as `[0]`, which a `per_alloc` volume's name ends in. */
  indexSuffix: string;
  nodeId: string;
  nodeName: string;
  status: string;
  jobVersion: number;
  createdAt: number;
  isCanary: boolean;
  /** Whether its deployment gave up on it. */
  isUnhealthy: boolean;
  /** Set once it has passed its checks for long enough. */
  isHealthy?: true;
  /** Set while it does not run, and changes with each of its task events. */
  revision?: number;
  /** Absent when the allocation is being stopped: the autoscaler does not count it then. */
  reserved?: Compute;
}

export const allocations: CollectionSpec<Allocation> = {
  label: 'allocations',
  right: 'read-job',
  list: {
    path: '/v1/allocations',
    query: {
      namespace: '*',
      resources: 'true',
      task_states: 'false',
      filter: FINISHED.map(status => `ClientStatus != "${status}"`).join(
        ' and ',
      ),
    },
  },
  hasUniqueIds: true,
  // Garbage collection moves the index, and removes only finished allocations.
  partialReads: {
    hasLeft: ({ status }) => FINISHED.includes(status),
    indexMovesAlone: true,
  },
  toItem: (stub: AllocationStub) => ({
    id: stub.ID,
    namespace: stub.Namespace,
    job: parentJobOf(stub.JobID),
    group: stub.TaskGroup,
    indexSuffix: stub.Name.slice(stub.Name.lastIndexOf('[')),
    nodeId: stub.NodeID,
    nodeName: stub.NodeName,
    status: stub.ClientStatus,
    jobVersion: stub.JobVersion,
    createdAt: stub.CreateTime / 1e6,
    isCanary: stub.DeploymentStatus?.Canary === true,
    isUnhealthy: stub.DeploymentStatus?.Healthy === false,
    isHealthy: stub.DeploymentStatus?.Healthy || undefined,
    revision: stub.ClientStatus === 'running' ? undefined : stub.ModifyIndex,
    reserved: stub.DesiredStatus === 'run' ? reservedBy(stub) : undefined,
  }),
};

function reservedBy(stub: AllocationStub): Compute {
  const tasks = Object.values(stub.AllocatedResources?.Tasks ?? {});
  return {
    cpu: tasks.reduce((sum, task) => sum + task.Cpu.CpuShares, 0),
    memory: tasks.reduce((sum, task) => sum + task.Memory.MemoryMB, 0),
  };
}
