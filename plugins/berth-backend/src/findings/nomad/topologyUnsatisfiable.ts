import { quoteHcl } from '@berth/backstage-plugin-berth-common';
import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { satisfiesTopology } from './satisfiesTopology';
import { CsiVolumeSubject } from './subjects';

export const spellSegments = (segments: Record<string, string>) =>
  Object.entries(segments)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ');

export const topologyUnsatisfiable: Rule<CsiVolumeSubject> = ({
  volume,
  advertised,
  region,
}) => {
  const { id, namespace, topologies, plugin } = volume;
  if (
    advertised.length === 0 ||
    advertised.some(node => satisfiesTopology(node, topologies))
  ) {
    return undefined;
  }
  const offered =
    listInWords(advertised.map(spellSegments).filter(Boolean)) || 'no topology';
  const keys = new Set(advertised.flatMap(Object.keys));
  const hasKnownKeys = topologies.some(segments =>
    Object.keys(segments).every(key => keys.has(key)),
  );
  const example = Object.entries(advertised[0])
    .map(([key, value]) => `${quoteHcl(key)} = ${quoteHcl(value)}`)
    .join(', ');
  return {
    code: 'topology-unsatisfiable',
    severity: 'critical',
    summary: `No node can mount ${id}: it needs ${topologies.map(spellSegments).join(' or ')}, and the nodes of ${plugin.id} advertise ${offered}.`,
    fix: hasKnownKeys
      ? {
          description: `The disk is in a zone where ${plugin.id} has no node. Run a client with the plugin there, or restore a snapshot in a zone that has one.`,
          command: nomadCommand(
            'plugin status',
            { region, type: 'csi' },
            plugin.id,
          ),
        }
      : {
          description: `A topology cannot be changed. Deregister the volume, which keeps the disk, and register your spec again with external_id = ${quoteHcl(volume.externalId)} and ${example ? `the disk's real segments, such as ${example}` : 'no topology_request'}.`,
          command: nomadCommand('volume deregister', { region, namespace }, id),
        },
  };
};
