import { AutoscalerPool, Resource } from '@berth/backstage-plugin-berth-common';
import { assessPool, PolicyReading } from '../../autoscaling';
import { entityRefOf } from '../../inventory/entityRefOf';
import {
  InventoryRecord,
  SourceSnapshot,
} from '../../inventory/InventorySource';
import { Ownership } from '../../ownership/Ownership';
import { PolicyFile } from '../PolicyFile';
import { RegionModel } from './RegionModel';

const TYPE = 'nomad-autoscaler-pool' as const;

type PoolBase = Resource & Pick<AutoscalerPool, 'type' | 'job'>;

export function describeJobPools(model: RegionModel): InventoryRecord[] {
  return model.state.jobs.flatMap(entry => {
    const { id: job, namespace } = entry.item;
    return describeReading(entry.detail?.scaling, model, id => {
      const uiUrl = model.links.job(job, namespace);
      return {
        ...model.resource(TYPE, { id, namespace, qualifier: job }, entry),
        uiUrl,
        job: { id: job, uiUrl },
      };
    });
  });
}

export function describeFilePools(options: {
  files: PolicyFile[];
  cluster: string;
  ownership: Ownership;
  /** Every region of the cluster, with its model once it has been read. */
  regions: Map<string, RegionModel | undefined>;
}): SourceSnapshot {
  const { files, cluster, ownership, regions } = options;
  const onlyRegion = regions.size === 1 ? [...regions.keys()][0] : undefined;

  const records = files.flatMap(({ config: { region }, reading, health }) => {
    const regionName = region ?? onlyRegion;
    const ambiguous = regionName === undefined && regions.size > 1;
    const model = ambiguous
      ? 'The cluster has several regions: name the one of this file in policyFiles.'
      : regions.get(regionName ?? '');
    return describeReading(reading, model, id => {
      // Neither the path nor a region that was only inferred is in the identity: both may change.
      const identity = { type: TYPE, cluster, id, qualifier: region };
      return {
        ...identity,
        ...ownership.resolve(identity),
        entityRef: entityRefOf(identity),
        name: id,
        observedAt: health.lastGoodRead ?? '',
        stale: !health.current,
        findings: [],
      };
    });
  });
  return {
    records,
    complete: files.every(({ health }) => health.current)
      ? [{ cluster, type: TYPE }]
      : [],
  };
}

/** In place of the region's model, `model` may be the reason why there is none. */
function describeReading(
  reading: PolicyReading | undefined,
  model: RegionModel | string | undefined,
  baseOf: (id: string) => PoolBase,
): InventoryRecord[] {
  const { policies = [], unreadable = [] } = reading ?? {};
  const region =
    typeof model === 'object' && model.state.nodesWereRead ? model : undefined;

  const readable = policies.map((policy): InventoryRecord => {
    const base = baseOf(policy.name);
    const assessed = assessPool(policy, {
      nodes: region?.nodesWithAllocation() ?? [],
    });
    if (!region) {
      const estimate = unknown(
        typeof model === 'string' ? model : "Nomad's nodes have not been read.",
      );
      const checks = assessed.checks.map(check => ({ ...check, estimate }));
      return {
        resource: { ...base, ...assessed, nodes: undefined, checks, estimate },
        dependsOn: [],
        consumers: [],
      };
    }
    const named = assessed.target?.nodePool;
    const nodePools = named
      ? [named]
      : [...new Set(assessed.nodes?.map(node => node.nodePool))].sort();
    return {
      resource: {
        ...base,
        ...assessed,
        stale: base.stale || !region.state.placementIsCurrent,
      },
      dependsOn: nodePools.map(pool => region.refOf('nomad-node-pool', pool)),
      consumers: [],
    };
  });

  // A policy with a typo stays in the catalog, under its file's name if its own cannot be read.
  const broken = unreadable
    .filter(({ name }) => !policies.some(policy => policy.name === name))
    .map(({ name, file, reason }) => ({
      resource: {
        ...baseOf(name ?? file),
        checks: [],
        estimate: unknown(
          `Berth cannot read this policy in ${file}: ${reason}`,
        ),
      },
      dependsOn: [],
      consumers: [],
    }));
  return [...readable, ...broken];
}

function unknown(reason: string): AutoscalerPool['estimate'] {
  return { direction: 'unknown', reason };
}
