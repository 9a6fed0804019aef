import {
  Severity,
  Volume,
  VolumeSummary,
  VolumeTotals,
} from '@berth/backstage-plugin-berth-common';
import { groupBy } from '../inventory/groupBy';
import { Selection, selectResources } from './selectResources';

export const VOLUME_TYPES: Volume['type'][] = [
  'nomad-csi-volume',
  'nomad-host-volume',
  'nomad-docker-volume',
  'kubernetes-volume-claim',
];

export function summarizeVolumes(selection: Selection): VolumeSummary {
  const volumes = selectResources(VOLUME_TYPES, selection);
  const countWorst = (severity: Severity) =>
    volumes.filter(({ findings: [worst] }) => worst?.severity === severity)
      .length;
  return {
    ...totalsOf(volumes),
    bySeverity: {
      critical: countWorst('critical'),
      warning: countWorst('warning'),
      info: countWorst('info'),
    },
    staleCount: volumes.filter(({ stale }) => stale).length,
    byOwner: Array.from(
      groupBy(volumes, volume => volume.owner),
      ([owner, owned]) => ({ owner, ...totalsOf(owned) }),
    ).sort(
      (a, b) =>
        b.capacityBytes - a.capacityBytes || a.owner.localeCompare(b.owner),
    ),
  };
}

function totalsOf(volumes: Volume[]): VolumeTotals {
  const bytesOf = (some: Volume[]) =>
    some.reduce((sum, volume) => sum + (volume.capacityBytes ?? 0), 0);
  const unused = volumes.filter(({ findings }) =>
    findings.some(({ code }) => code === 'unused'),
  );
  return {
    count: volumes.length,
    capacityBytes: bytesOf(volumes),
    unknownCapacityCount: volumes.filter(
      ({ capacityBytes }) => capacityBytes === undefined,
    ).length,
    unusedCount: unused.length,
    unusedBytes: bytesOf(unused),
  };
}
