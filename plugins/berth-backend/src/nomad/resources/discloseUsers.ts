import { NomadHostVolume } from '@berth/backstage-plugin-berth-common';
import { TaskGroup } from '../../inventory/InventorySource';

/** A static host volume serves every namespace. This is one without the jobs of namespaces that a viewer may not read. */
export function discloseUsers(
  volume: NomadHostVolume,
  blockedGroups: TaskGroup[],
  mayReadIn: (namespace: string) => boolean,
): NomadHostVolume {
  const namesHidden = blockedGroups.some(
    ({ namespace }) => !mayReadIn(namespace),
  );
  return {
    ...volume,
    users: volume.users.filter(({ namespace }) => mayReadIn(namespace)),
    findings: volume.findings.map(finding =>
      finding.code === 'job-unplaceable' && namesHidden
        ? {
            ...finding,
            summary: `A job that wants ${volume.name} cannot be placed.`,
            fix: {
              description:
                'Ask someone who may read every namespace which job it is.',
            },
          }
        : finding,
    ),
  };
}
