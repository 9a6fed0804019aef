import { Config, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import { Ownership } from '../ownership/Ownership';
import { ConfigSection } from './ConfigSection';
import {
  KubernetesClusterConfig,
  readKubernetesClusters,
} from './readKubernetesClusters';
import { NomadClusterConfig, readNomadClusters } from './readNomadClusters';
import { refuseUnknownKeys } from './refuseUnknownKeys';

/** In milliseconds. */
export interface Timing {
  requestTimeout: number;
  refreshInterval: number;
  catalogInterval: number;
  /** How long a state that is normal in passing may last before it is a finding. */
  grace: number;
  sampleInterval: number;
}

export interface BerthConfig {
  nomad: NomadClusterConfig[];
  kubernetes: KubernetesClusterConfig[];
  ownership: Ownership;
  trustedServices: string[];
  timing: Timing;
  /** Durations are in milliseconds. */
  notifications: { enabled: boolean; interval: number; resolveAfter: number };
}

export function readBerthConfig(config: Config): BerthConfig {
  const root = new ConfigSection(config);
  refuseUnknownKeys(root);
  const nomad = readNomadClusters(root);
  const kubernetes = readKubernetesClusters(root);

  const names = new Set<string>();
  for (const [kind, clusters] of Object.entries({ nomad, kubernetes })) {
    clusters.forEach(({ name }, index) => {
      // The catalog compares without case.
      if (
        !/^[a-z0-9][\w.-]{0,62}$/i.test(name) ||
        names.has(name.toLowerCase())
      ) {
        throw root.invalid(
          `berth.${kind}[${index}].name`,
          'use up to 63 letters, digits, dots, dashes or underscores, and a name that no other cluster has.',
        );
      }
      names.add(name.toLowerCase());
    });
  }

  return {
    nomad,
    kubernetes,
    ownership: Ownership.fromConfig(root.section('berth.ownership')),
    trustedServices:
      config.getOptionalStringArray('berth.trustedServices') ?? [],
    notifications: {
      enabled: config.getOptionalBoolean('berth.notifications.enabled') ?? true,
      interval:
        readDuration(root, 'berth.notifications.interval', '7 days') ?? 30_000,
      resolveAfter:
        readDuration(root, 'berth.notifications.resolveAfter', '7 days') ??
        600_000,
    },
    timing: {
      requestTimeout:
        readDuration(root, 'berth.timing.requestTimeout') ?? 15_000,
      // Under the minute after which many load balancers cut an idle connection.
      refreshInterval:
        readDuration(root, 'berth.timing.refreshInterval') ?? 55_000,
      catalogInterval:
        readDuration(root, 'berth.timing.catalogInterval') ?? 30_000,
      grace: readDuration(root, 'berth.timing.grace') ?? 60_000,
      sampleInterval:
        readDuration(root, 'berth.timing.sampleInterval') ?? 60_000,
    },
  };
}

const CEILINGS = { '10 minutes': 600_000, '7 days': 7 * 86_400_000 };

function readDuration(
  root: ConfigSection,
  key: string,
  ceiling: keyof typeof CEILINGS = '10 minutes',
): number | undefined {
  if (!root.config.has(key)) {
    return undefined;
  }
  const milliseconds = durationToMilliseconds(
    readDurationFromConfig(root.config, { key }),
  );
  if (milliseconds < 100 || milliseconds > CEILINGS[ceiling]) {
    throw root.invalid(key, `choose between 100 milliseconds and ${ceiling}.`);
  }
  return milliseconds;
}
