import { NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { listInWords, Rule } from '@berth/backstage-plugin-berth-node';
import { CsiVolumeFacts } from './facts';
import { pluginStatus } from './pluginRules';
import { registerAgain } from './registerAgain';

/** As Nomad's scheduler decides: the node has every segment of one of the volume's topologies and, on an older Nomad, no other. */
export function satisfiesTopology(
  node: Record<string, string>,
  topologies: Array<Record<string, string>>,
  { exactTopology }: { exactTopology?: boolean } = {},
): boolean {
  return (
    topologies.length === 0 ||
    topologies.some(segments =>
      Object.keys(exactTopology ? { ...node, ...segments } : segments).every(
        key => node[key] === segments[key],
      ),
    )
  );
}

/** Whether some node could have one of the topologies, since it uses only keys that nodes advertise. */
export function hasKnownKeys(
  topologies: Array<Record<string, string>>,
  advertised: Array<Record<string, string>>,
): boolean {
  const keys = new Set(advertised.flatMap(Object.keys));
  return topologies.some(segments =>
    Object.keys(segments).every(key => keys.has(key)),
  );
}

export const spellSegments = (segments: Record<string, string>) =>
  Object.entries(segments)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ');

export const topologyUnsatisfiable: Rule<NomadCsiVolume, CsiVolumeFacts> = {
  code: 'topology-unsatisfiable',
  title: 'No node can mount the volume',
  description:
    "No node of the plugin has all the segments of one of the volume's topologies. Deregister the volume and register it with the keys that the nodes advertise, or add a node in that zone.",
  severities: ['critical'],
  types: ['nomad-csi-volume'],
  // A drained node no longer advertises its zone.
  replacedBy: ['host-unavailable'],
  evaluate({ resource: volume, facts }) {
    const { id, region, topologies, plugin } = volume;
    const { advertised } = facts;
    if (advertised.length === 0) {
      return 'unknown';
    }
    const isMet = (release = {}) =>
      advertised.some(node => satisfiesTopology(node, topologies, release));
    if (isMet(facts.plugin)) {
      return undefined;
    }
    const lacksSegments = isMet();
    const offered =
      listInWords(advertised.map(spellSegments).filter(Boolean)) ||
      'no topology';
    return {
      summary: `No node can mount ${id}: it needs ${topologies.map(spellSegments).join(' or ')}, and the nodes of ${plugin.id} advertise ${offered}.${lacksSegments ? ' Before 1.9.4, Nomad needs a volume to name every segment of a node.' : ''}`,
      fix:
        !lacksSegments && hasKnownKeys(topologies, advertised)
          ? {
              description: `The disk is in a zone where ${plugin.id} has no node. Run a client with the plugin there, or restore a snapshot in a zone that has one.`,
              command: pluginStatus(region, plugin.id, true),
            }
          : registerAgain(volume, facts),
    };
  },
};
