import {
  berthResourceCreatePermission,
  CinderPluginRenderInput,
  cinderPluginRenderOperation,
} from '@berth/backstage-plugin-berth-common';
import { createOperation } from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../../client/nomadCommand';
import {
  openstackCa,
  openstackLogin,
  renderNamespace,
  renderSecretsScript,
} from '../sharedFiles';
import { cinderJobs, CinderSetup } from './cinderJobs';

/** The files come from the input alone, so they reveal nothing about a cluster, not even that it exists. */
export const renderCinderPlugin = createOperation({
  definition: cinderPluginRenderOperation,
  authorize: ({ cluster, namespace, owner }, { caller }) =>
    caller.require({
      permission: berthResourceCreatePermission,
      subject: { type: 'nomad-csi-plugin', cluster, namespace, owner },
    }),
  plan: async input => ({ checks: [], render: () => cinderFiles(input) }),
});

function cinderFiles(input: CinderPluginRenderInput) {
  const { cloud, region, namespace, owner } = input;
  const pluginId = `cinder-${cloud}`;
  const variable = `nomad/jobs/${pluginId}-controller`;
  const setup = { ...input, pluginId, variable };
  const { controller, node } = cinderJobs(setup);
  const files = {
    'README.md': readme(setup),
    'controller.nomad.hcl': controller,
    'node.nomad.hcl': node,
    'namespace.hcl': renderNamespace(namespace, owner),
    'store-secrets.sh': renderSecretsScript({
      region,
      namespace,
      path: variable,
      items: [
        ...openstackLogin,
        {
          key: 'region_name',
          from: 'answer',
          env: 'OS_REGION_NAME',
          prompt: 'OpenStack region',
        },
        ...(input.openstackCa ? [openstackCa] : []),
      ],
    }),
  };
  return Object.entries(files).map(([file, content]) => ({
    path: `${pluginId}/${file}`,
    content,
  }));
}

function readme({ pluginId, region, ignoreVolumeZone }: CinderSetup): string {
  const zoneAdvice = `
Cinder's zones are not named like Nova's here, and the plugin would ask Cinder for the zone of a volume's topology.
So name Cinder's own zone in Berth's config: under \`csiPlugins\`, give \`${pluginId}\` the parameter \`availability\`.
`;
  return `# The CSI plugin ${pluginId}

1. See that \`nomad plugin status\` lists no \`${pluginId}\` of another cloud. With one id for two clouds, calls go to the wrong one.
2. Set \`allow_privileged = true\` for the Docker driver on the clients, which the node job needs to mount disks.
3. Create the namespace. Skip this if it exists: applying it would replace its description and meta.

   \`\`\`sh
   ${nomadCommand('namespace apply', { region }, 'namespace.hcl')}
   \`\`\`

4. Store the OpenStack login and run the jobs. The script asks for what the environment does not hold.

   \`\`\`sh
   bash store-secrets.sh
   ${nomadCommand('job run', { region }, 'controller.nomad.hcl')}
   ${nomadCommand('job run', { region }, 'node.nomad.hcl')}
   \`\`\`

Volumes of this cloud have \`plugin_id = "${pluginId}"\`. Their topology key is \`topology.cinder.csi.openstack.org/zone\`.
${ignoreVolumeZone ? zoneAdvice : ''}`;
}
