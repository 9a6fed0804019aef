import { NomadVolumeUser } from '@berth/backstage-plugin-berth-common';
import { groupBy } from '../../inventory/groupBy';
import { TaskGroup } from '../../inventory/InventorySource';
import { matchesPattern } from '../../ownership/matchesPattern';
import { Allocation } from '../collections/allocations';
import { CsiVolume } from '../collections/csiVolumes';
import { JobDetail, VolumeRequest } from '../collections/jobs';
import { Node } from '../collections/nodes';
import { RegionState } from '../RegionState';
import { NomadLinks } from './NomadLinks';

type Request = TaskGroup &
  VolumeRequest &
  Pick<JobDetail, 'datacenters' | 'nodePool'>;

export const groupKey = ({ namespace, job, group }: TaskGroup) =>
  JSON.stringify([namespace, job, group]);

/** Finds the task groups that ask for a volume, and the allocations that hold it. */
export class VolumeUsage {
  private readonly requests: Map<string, Request[]>;
  readonly allocationsById: Map<string, Allocation>;
  private readonly allocationsByGroup: Map<string, Allocation[]>;

  constructor(
    state: RegionState,
    private readonly links: NomadLinks,
  ) {
    const requests = state.jobs.flatMap(({ item, detail }) =>
      detail
        ? detail.volumeRequests.map(request => ({
            ...request,
            namespace: item.namespace,
            job: item.id,
            datacenters: detail.datacenters,
            nodePool: detail.nodePool,
          }))
        : [],
    );
    const allocations = state.allocations.map(({ item }) => item);
    this.requests = groupBy(
      requests,
      request => `${request.type} ${request.source}`,
    );
    this.allocationsById = new Map(
      allocations.map(allocation => [allocation.id, allocation]),
    );
    this.allocationsByGroup = groupBy(allocations, groupKey);
  }

  ofCsiVolume(volume: CsiVolume, claims: string[]): NomadVolumeUser[] {
    return this.toUsers(
      this.requestsFor('csi', volume.id).filter(
        request => request.namespace === volume.namespace,
      ),
      claims.flatMap(id => this.allocationsById.get(id) ?? []),
    );
  }

  /** Host volumes have no claims: a user is a job that names the volume and can run on its node. */
  ofHostVolume(
    volume: { name: string; namespace?: string },
    node: Node | undefined,
  ): NomadVolumeUser[] {
    const requests = this.requestsFor('host', volume.name).filter(
      request =>
        (volume.namespace ?? request.namespace) === request.namespace &&
        (!node || canRunOn(request, node)),
    );
    const holders = requests.flatMap(request =>
      (this.allocationsByGroup.get(groupKey(request)) ?? []).filter(
        ({ nodeId, indexSuffix }) =>
          nodeId === node?.id &&
          (!request.perAlloc || volume.name.endsWith(indexSuffix)),
      ),
    );
    return this.toUsers(requests, [...new Set(holders)]);
  }

  /** Docker volumes have no claims either: every allocation of a group that mounts one holds it. */
  ofGroups(groups: TaskGroup[]): NomadVolumeUser[] {
    const keys = [...new Set(groups.map(groupKey))];
    return this.toUsers(
      groups,
      keys.flatMap(key => this.allocationsByGroup.get(key) ?? []),
    );
  }

  // With per_alloc, the source `data` means the volumes `data[0]`, `data[1]` and so on.
  private requestsFor(type: string, name: string): Request[] {
    const base = name.replace(/\[\d+\]$/, '');
    const exact = this.requests.get(`${type} ${name}`) ?? [];
    const indexed =
      (base !== name && this.requests.get(`${type} ${base}`)) || [];
    return [
      ...exact.filter(request => !request.perAlloc),
      ...indexed.filter(request => request.perAlloc),
    ];
  }

  private toUsers(
    requests: TaskGroup[],
    holders: Allocation[],
  ): NomadVolumeUser[] {
    const holdersByGroup = groupBy(holders, groupKey);
    return Array.from(
      groupBy<TaskGroup>([...holders, ...requests], groupKey),
      ([key, [{ namespace, job, group }]]) => ({
        namespace,
        job,
        group,
        uiUrl: this.links.job(job, namespace),
        allocations: (holdersByGroup.get(key) ?? []).map(
          ({ id, nodeName, status }) => ({
            id,
            nodeName,
            status,
            uiUrl: this.links.allocation(id),
          }),
        ),
      }),
    );
  }
}

function canRunOn({ datacenters, nodePool }: Request, node: Node): boolean {
  return (
    ['all', node.nodePool].includes(nodePool) &&
    datacenters.some(pattern => matchesPattern(pattern, node.datacenter))
  );
}
