import { CinderPluginRenderInput } from '@berth/backstage-plugin-berth-common';
import { block, comment, HclItem, writeHcl } from '../../hcl/writeHcl';
import { readVariable, templateBlock } from '../../jobs/taskTemplates';
import { openstackCa } from '../sharedFiles';

/** The input, and the names on which the files must agree. */
export interface CinderSetup extends CinderPluginRenderInput {
  /** Nomad sends a plugin's calls to any of its controllers, so two clouds must never share this. */
  pluginId: string;
  /** Nomad lets the controller's job, and not the node job, read this variable with no policy. */
  variable: string;
}

/** The controller talks to OpenStack. The node job formats and mounts, and has no login. */
export function cinderJobs(setup: CinderSetup) {
  const controller = pluginJob(setup, {
    role: 'controller',
    placement: { type: 'service', node_pool: setup.controllerNodePool },
    args: [
      '--provide-node-service=false',
      '--cloud-config=/secrets/cloud.conf',
    ],
    items: [
      templateBlock({
        destination: 'secrets/cloud.conf',
        data: cloudConf(setup),
      }),
      setup.openstackCa &&
        templateBlock({
          destination: `secrets/${openstackCa.key}.pem`,
          data: `${readVariable(setup.variable, openstackCa.key)}\n`,
        }),
    ],
  });
  const node = pluginJob(setup, {
    role: 'node',
    placement: { type: 'system', node_pool: 'all' },
    args: [
      '--provide-controller-service=false',
      ...(setup.rescanOnResize ? ['--cloud-config=/local/cloud.conf'] : []),
    ],
    items: [
      setup.rescanOnResize &&
        templateBlock({
          destination: 'local/cloud.conf',
          data: '[BlockStorage]\nrescan-on-resize = true\n',
        }),
    ],
  });
  return { controller, node };
}

function pluginJob(
  setup: CinderSetup,
  options: {
    role: 'controller' | 'node';
    placement: { type: string; node_pool: string };
    args: string[];
    items: HclItem[];
  },
): string {
  const { pluginId, region, namespace, datacenters, owner, image } = setup;
  const { role, placement, args, items } = options;
  const task = block(
    ['task', 'plugin'],
    { driver: 'docker' },
    block('config', {
      image,
      command: '/bin/cinder-csi-plugin',
      args: ['--endpoint=unix:///csi/csi.sock', ...args],
      privileged: role === 'node' || undefined,
    }),
    comment('Never give this id to the plugin of another cloud.'),
    block('csi_plugin', { id: pluginId, type: role, mount_dir: '/csi' }),
    ...items,
    block('resources', { cpu: 100, memory: 256 }),
  );
  return writeHcl(
    block(
      ['job', `${pluginId}-${role}`],
      { region, namespace, datacenters, ...placement },
      comment(
        'Above the default of 50, so that no ordinary job preempts the plugin that it needs.',
      ),
      { priority: 80 },
      { meta: { map: { 'berth/owner': owner } } },
      block(['group', role], task),
    ),
  );
}

// The keys of cloud.conf, and those of the variable.
const LOGIN = {
  'auth-url': 'auth_url',
  'domain-name': 'domain_name',
  'tenant-name': 'project_name',
  username: 'username',
  password: 'password',
  region: 'region_name',
};

// The plugin's reader, gcfg, refuses the \u escapes that toJSON would write.
const ESCAPES = [
  'replaceAll `\\` `\\\\`',
  'replaceAll `"` `\\"`',
  'replaceAll "\\n" `\\n`',
];

/** The controller's cloud.conf, as the data of a template. */
function cloudConf(setup: CinderSetup): string {
  const lines = [
    '[Global]',
    ...Object.entries(LOGIN).map(
      ([name, key]) =>
        `${name} = "${readVariable(setup.variable, key, ...ESCAPES)}"`,
    ),
    ...(setup.openstackCa ? ['ca-file = /secrets/openstack_ca.pem'] : []),
    ...(setup.ignoreVolumeZone
      ? ['', '[BlockStorage]', 'ignore-volume-az = true']
      : []),
  ];
  return `${lines.join('\n')}\n`;
}
