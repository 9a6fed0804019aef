import { AutoscalerPool, Resource } from '@berth/backstage-plugin-berth-common';
import { PolicyReading, ScalingPolicy } from '../../autoscaling';
import { NomadClusterConfig } from '../../config/readNomadClusters';
import { entityRefOf } from '../../inventory/entityRefOf';
import { matchesPattern } from '../../ownership/matchesPattern';
import { Ownership } from '../../ownership/Ownership';
import { RegionModel } from '../resources/RegionModel';
import { PolicyFile } from './PolicyFile';

const type = 'nomad-autoscaler-pool' as const;

/** A pool, before anything is worked out about it. */
export interface FoundPool {
  base: Resource & Pick<AutoscalerPool, 'type' | 'job'>;
  /** Absent when it cannot be read. */
  policy?: ScalingPolicy;
  /** What could not be read under this pool's name. */
  unreadable?: PolicyReading['unreadable'][number];
  /** The region of its nodes, or why that is not known. */
  region: RegionModel | string;
  /** Anyone can submit a job, so only trusted policies' queries go to Prometheus. */
  trusted: boolean;
  /** Whether the policy's job has a running allocation of its autoscaler; absent when unknown. */
  autoscalerRuns?: boolean;
}

interface Sources {
  config: NomadClusterConfig;
  ownership: Ownership;
  files: PolicyFile[];
  /** Every region of the cluster, with its model once it has been read. */
  regions: Map<string, RegionModel | undefined>;
}

export function findPools(sources: Sources): FoundPool[] {
  const models = [...sources.regions.values()].flatMap(model => model ?? []);
  const pools = [
    ...models.flatMap(model => inJobs(model, sources.config)),
    ...sources.files.flatMap(file => inFile(file, sources)),
  ];
  // Of two files' policies with one name, the first stands.
  return [
    ...new Map(
      pools.reverse().map(pool => [pool.base.entityRef, pool]),
    ).values(),
  ].reverse();
}

function inJobs(model: RegionModel, config: NomadClusterConfig): FoundPool[] {
  return model.state.jobs.flatMap(entry => {
    const { id: job, namespace } = entry.item;
    return poolsOf(entry.detail?.scaling).map(({ id, ...pool }) => {
      const uiUrl = model.links.job(job, namespace);
      const users = model.usage.ofGroups(
        (entry.detail?.autoscalerGroups ?? []).map(group => ({
          namespace,
          job,
          group,
        })),
      );
      const knowsAllocations =
        model.state.placementIsCurrent && model.knowsJobsOf(namespace);
      return {
        ...pool,
        base: {
          ...model.resource(type, { id, namespace, qualifier: job }, entry),
          uiUrl,
          job: { id: job, uiUrl },
        },
        region: regionOrReason(model),
        trusted: config.autoscalerNamespaces.some(pattern =>
          matchesPattern(pattern, namespace),
        ),
        autoscalerRuns: knowsAllocations
          ? users.some(user =>
              user.allocations.some(({ status }) => status === 'running'),
            )
          : undefined,
      };
    });
  });
}

function inFile(
  { config: { region }, reading, health }: PolicyFile,
  { config, ownership, regions }: Sources,
): FoundPool[] {
  return poolsOf(reading).map(({ id, ...pool }) => {
    // Neither the path nor a region that was only inferred is in the identity: both may change.
    const identity = { type, cluster: config.name, id, qualifier: region };
    return {
      ...pool,
      base: {
        ...identity,
        ...ownership.resolve(identity),
        entityRef: entityRefOf(identity),
        name: id,
        observedAt: health.lastGoodRead ?? '',
        stale: !health.current,
        findings: [],
      },
      region:
        region === undefined && regions.size > 1
          ? "The cluster has several regions. Name the one of this policy's file in policyFiles."
          : regionOrReason(regions.get(region ?? [...regions.keys()][0])),
      trusted: true,
    };
  });
}

function regionOrReason(model: RegionModel | undefined): FoundPool['region'] {
  return model?.state.nodesWereRead
    ? model
    : "Berth has not been able to read the region's nodes.";
}

// A policy with a typo stays in the catalog, under its file's name if its own cannot be read.
function poolsOf(
  { policies, unreadable }: PolicyReading = { policies: [], unreadable: [] },
) {
  const ids = new Set([
    ...policies.map(({ name }) => name),
    ...unreadable.map(({ name, file }) => name ?? file),
  ]);
  return Array.from(ids, id => ({
    id,
    policy: policies.find(({ name }) => name === id),
    unreadable: unreadable.find(({ name, file }) => (name ?? file) === id),
  }));
}
