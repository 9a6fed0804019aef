import { Fix, NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { shellCommand } from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../../client/nomadCommand';
import { renderVolumeSpec } from '../spec/renderVolumeSpec';
import { CsiVolumeFacts } from './facts';
import { satisfiesTopology } from './topology';

// These may hold credentials, so Berth does not keep them, and the CLI copies them from Nomad.
const SETTINGS = ['Parameters', 'Context']
  .map(
    field =>
      `{{with .${field}}}${field.toLowerCase()} = { {{range $k, $v := .}}{{printf "%q = %q, " $k $v}}{{end}}}{{println}}{{end}}`,
  )
  .join('');

/** Gives a volume a topology that the plugin's nodes have. The spec is saved first, since deregistering removes the volume's page. */
export function registerAgain(
  { id, region, topologies, capabilities }: NomadCsiVolume,
  { item, detail, advertised, consumers }: CsiVolumeFacts,
): Fix {
  const { namespace } = item;
  const scope = { region, namespace };
  // The key is the mistake, so the value may still tell the zone.
  const values = topologies.flatMap(Object.values);
  const segments =
    advertised.find(each => satisfiesTopology(each, topologies)) ??
    advertised.find(each =>
      Object.values(each).some(value => values.includes(value)),
    ) ??
    advertised[0];
  const spec = renderVolumeSpec({
    id,
    namespace,
    name: item.name,
    pluginId: item.pluginId,
    externalId: item.externalId,
    capabilities,
    fsType: detail?.fsType,
    mountFlags: [],
    requiredTopologies: Object.keys(segments).length > 0 ? [segments] : [],
  });
  const file = `again-${id.replace(/[^\w.-]+/g, '_')}.volume.hcl`;
  const jobs = consumers.waiting.flatMap(({ evaluate }) => evaluate ?? []);
  const steps = [
    ...(detail?.hasSettings
      ? [
          `${nomadCommand('volume status', { ...scope, type: 'csi', t: SETTINGS }, id)} >> ${shellCommand(file)}`,
        ]
      : []),
    nomadCommand('volume deregister', scope, id),
    nomadCommand('volume register', scope, file),
    ...new Set(jobs),
  ];
  return {
    description: [
      'A topology cannot be changed, so these commands save the spec with one that the nodes have, deregister the volume, which keeps the disk, and register it again.',
      jobs.length > 0 && 'Then they wake the blocked job.',
      advertised.length > 1 &&
        'The nodes are in several places: first check that the segments are those of the disk.',
      detail?.hasMountFlags
        ? 'The volume has mount flags, which Nomad hides: first add them to the spec, with its secrets if it has any.'
        : 'Nomad hides secrets: if the volume has any, first add them to the spec.',
    ]
      .filter(Boolean)
      .join(' '),
    command: `cat > ${shellCommand(file)} <<'EOF'\n${spec.trimEnd()}\nEOF\n${steps.join(' &&\n')}`,
  };
}
