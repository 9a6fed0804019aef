import { derived, plainText } from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../../client/nomadCommand';
import { groupKey } from '../../sync/collections/jobs';
import { keyOf } from '../../sync/CollectionSpec';
import { RegionModel, sortedBy } from '../../sync/RegionModel';
import { Consumers, NomadWait } from './Consumers';
import {
  CANARY,
  diagnoseAllocation,
  holdersCommand,
} from './diagnoseAllocation';
import { diagnosePlacement } from './diagnosePlacement';
import { Refusal, Stall } from './findStalls';
import { MissingVolumes } from './MissingVolumes';
import { canRunOn, isOpen } from './nodeAccess';
import { StalledJob, StalledJobs } from './StalledJobs';
import { Request, WantedVolume } from './WantedVolume';

const UNREAD_HISTORY =
  'Berth could not read the allocations of a job that wants it.';

/** Follows the jobs that want a volume, and says where each has stopped. */
export class VolumeConsumers {
  /** By namespace. A static volume has none, and serves all. */
  private readonly unreadIn = derived((namespace): string | undefined => {
    const { jobs, allocations, blockedEvaluations, knowsJobsOf } =
      this.model.region;
    const unread = [jobs, allocations, blockedEvaluations].find(
      ({ health }) => !health.current,
    );
    if (!unread && knowsJobsOf(namespace)) {
      return undefined;
    }
    const lacking = (unread ?? jobs).missingRights
      .get()
      .find(
        each =>
          !namespace || [namespace, '*'].includes(each.namespace ?? namespace),
      );
    return lacking
      ? `Berth cannot see which jobs want it, because its token lacks ${lacking.right} in ${namespace || 'some namespace'}.`
      : `Berth cannot read Nomad's ${(unread ?? jobs).spec.label} just now.`;
  });

  /** By datacenters and node pool. */
  private readonly closedNodesIn = derived(key => {
    const { nodes } = this.model.region;
    const reach = JSON.parse(key);
    const reached = nodes.entries
      .values()
      .map(({ item }) => item)
      .filter(node => canRunOn(reach, node));
    return nodes.health.lastGoodRead() && !reached.some(isOpen)
      ? sortedBy(reached, ({ id }) => id)
      : undefined;
  });

  constructor(
    private readonly model: RegionModel,
    private readonly stalled: StalledJobs,
    private readonly missing: MissingVolumes,
  ) {}

  of(
    volume: WantedVolume,
    requests: Request[],
    namespace: string | undefined,
  ): Consumers {
    const groups = new Map(requests.map(each => [groupKey(each), each]));
    let unread = this.unreadIn(namespace);
    const waiting = sortedBy([...groups.values()], groupKey).flatMap(
      request => {
        const job =
          volume.type === 'host'
            ? this.stalled.onNode(request, volume.node?.id ?? '-')
            : this.stalled.of(request);
        unread ??= job?.isUnread ? UNREAD_HISTORY : undefined;
        return (job?.stalls ?? [])
          .filter(stall => this.concerns(stall, request, volume))
          .map(stall => this.toWait(stall, request, volume, job!.shortSince));
      },
    );
    const running = volume.holders
      .filter(({ status }) => status === 'running')
      .map(each => ({
        name: each.job,
        node: each.nodeName,
        namespace: each.namespace,
      }));
    return { running, waiting, unread };
  }

  /** What Berth cannot read of that which a job's state rests on, as a sentence. */
  unreadOf(namespace: string, job: StalledJob | undefined): string | undefined {
    return (
      this.unreadIn(namespace) ?? (job?.isUnread ? UNREAD_HISTORY : undefined)
    );
  }

  private concerns(stall: Stall, request: Request, volume: WantedVolume) {
    if (stall.group !== request.group) {
      return false;
    }
    const hasIndex = (suffix: string) =>
      !request.perAlloc || volume.name.endsWith(suffix);
    if (stall.kind === 'allocation') {
      const { indexSuffix, status, nodeId } = stall.allocation;
      // Nothing replaces a system job's allocation on a node that has left.
      const isObsolete =
        request.kind === 'system' &&
        status === 'failed' &&
        this.model.region.nodes.entries.get(nodeId)?.item.status !== 'ready';
      return hasIndex(indexSuffix) && !isObsolete;
    }
    const isHeld = volume.holders.some(
      holder => groupKey(holder) === groupKey(request),
    );
    if (stall.kind === 'deployment') {
      return isHeld || volume.type !== 'host';
    }
    return (
      (!request.perAlloc || stall.vacant.some(hasIndex)) &&
      !this.hasBetterNode(request, volume)
    );
  }

  /** A job that cannot run on a host volume's node is blocked by that only if no node that it can use has the name. */
  private hasBetterNode(request: Request, volume: WantedVolume): boolean {
    return (
      volume.type === 'host' &&
      volume.node !== undefined &&
      !(canRunOn(request, volume.node) && isOpen(volume.node)) &&
      this.missing.isOnOpenNode(volume.name, request)
    );
  }

  private toWait(
    stall: Stall,
    request: Request,
    volume: WantedVolume,
    shortSince = 0,
  ): NomadWait {
    const { links, place } = this.model;
    const { region } = place;
    const { namespace, job, group, datacenters, nodePool } = request;
    const consumer = { kind: 'job', name: job, namespace, group };
    if (stall.kind === 'allocation') {
      const { allocation, progress } = stall;
      const otherNames = this.otherNamesOf(request, allocation.indexSuffix);
      return {
        ...consumer,
        node: allocation.nodeName,
        uiUrl: links.allocation(allocation.id),
        ...diagnoseAllocation({
          region,
          volume,
          allocation,
          progress,
          otherNames,
          isRescheduled: stall.isRescheduled,
        }),
      };
    }

    const whole = { ...consumer, uiUrl: links.job(job, namespace) };
    if (stall.kind === 'deployment') {
      const isConflict =
        stall.hasCanaries &&
        volume.type === 'csi' &&
        volume.detail?.allowsOneWriter;
      return {
        ...whole,
        step: 'deploy',
        since: 0,
        gracePeriods: 0,
        message: stall.message,
        ...(isConflict
          ? { ...CANARY, command: holdersCommand(region, namespace, volume) }
          : {
              reason: 'elsewhere',
              cause: 'the deployment failed, and an older version still runs',
              remedy: 'Correct the job and run it again, or revert it.',
              command: nomadCommand('job status', { region, namespace }, job),
            }),
      };
    }

    const { refusal } = stall;
    return {
      ...whole,
      step: 'place',
      since: shortSince,
      gracePeriods: refusal ? 0 : 1,
      message: refusal && wordsOf(refusal),
      evaluate: nomadCommand(
        'job eval -detach',
        { region, namespace },
        refusal?.jobId ?? job,
      ),
      ...diagnosePlacement({
        region,
        request,
        volume,
        refusal,
        missing: this.missing.namesFor(request),
        closedNodes: this.closedNodesIn(
          JSON.stringify({ datacenters, nodePool }),
        ),
      }),
    };
  }

  /** The names, and the disks' ids, of a group's volumes. */
  private otherNamesOf({ namespace, job, group }: Request, suffix: string) {
    const { jobs, csiVolumes } = this.model.region;
    const detail = jobs.entries.get(keyOf({ namespace, id: job }))?.detail;
    const isOwn = (each: { group: string }) => each.group === group;
    return [
      ...(detail?.dockerVolumes ?? []).filter(isOwn).map(({ name }) => name),
      ...(detail?.volumeRequests ?? []).filter(isOwn).flatMap(request => {
        const id = request.source + (request.perAlloc ? suffix : '');
        const volume = csiVolumes.entries.get(keyOf({ namespace, id }));
        return [id, volume?.item.externalId || id];
      }),
    ];
  }
}

// The job's own constraints are left out, since they repeat values from the job.
function wordsOf({ constraints, exhausted }: Refusal): string | undefined {
  const reasons = constraints
    .filter(text => /^(missing |CSI |did not meet )/.test(text))
    .map(text => text.replace(/ (from|on) client \S+$/, ' $1 a client'));
  const all = [
    ...new Set(reasons),
    ...exhausted.map(each => `${each} exhausted`),
  ];
  return plainText(all.sort().join('; ')) || undefined;
}
