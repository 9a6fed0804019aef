import { NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { listInWords, Rule } from '@berth/backstage-plugin-berth-node';
import { CsiVolumeFacts } from './facts';
import { pluginStatus } from './pluginRules';
import { registerAgain } from './registerAgain';
import { hasKnownKeys, satisfiesTopology, spellSegments } from './topology';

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
