import { block, comment, HclItem, writeHcl } from '../../hcl/write';
import { openstackCa } from '../../nomad/render/openstackLogin';
import { readVariable } from '../../nomad/render/readVariable';
import { templateBlock } from '../../nomad/render/templateBlock';
import { CinderSetup } from './CinderSetup';
import { cloudConf } from './cloudConf';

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
    args: ['--provide-controller-service=false'],
    items: [],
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
