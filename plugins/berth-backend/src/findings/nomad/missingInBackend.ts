import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { spansClouds } from './pluginSpansClouds';
import { CsiVolumeSubject } from './subjects';

export const missingInBackend: Rule<CsiVolumeSubject> = ({
  volume,
  plugin,
  missingInStorage,
  region,
}) => {
  // A plugin that spans clouds lists the disks of only one of them.
  if (!missingInStorage || spansClouds(plugin)) {
    return undefined;
  }
  return {
    code: 'missing-in-backend',
    severity: 'critical',
    summary: `The disk ${volume.externalId} of ${volume.id} is not among those that ${plugin.id} lists, so it was deleted or moved outside Nomad.`,
    fix: {
      description:
        'Look for the disk in the storage system. If it is gone, deregister the volume and create it again, from a snapshot if there is one.',
      command: nomadCommand(
        'volume deregister',
        { region, namespace: volume.namespace },
        volume.id,
      ),
    },
  };
};
