import { randomUUID } from 'node:crypto';
import { cinderPluginRenderOperation } from '@berth/backstage-plugin-berth-common';
import { eventually } from '../../../__testUtils__/eventually';
import { startBerth } from '../../../__testUtils__/startBerth';
import { nomadFixtures } from '../../__testUtils__/sandboxNomad';
import { probeTemplates } from '../../jobs/__testUtils__/probeTemplates';
import { saveFiles } from '../../jobs/__testUtils__/saveFiles';

jest.setTimeout(180_000);

const fixtures = nomadFixtures();
const { admin } = fixtures;
const { id, examples } = cinderPluginRenderOperation;

describe('a rendered Cinder plugin, on real Nomad', () => {
  it('is accepted, and its cloud.conf is filled from the variable', async () => {
    const cloud = `cloud-${randomUUID().slice(0, 8)}`;
    const plugin = `cinder-${cloud}`;
    const jobPath = role => `/v1/job/${plugin}-${role}?namespace=${cloud}`;
    const berth = await startBerth({ berth: {} });
    const { files } = await berth.as('operator').runOperation(id, {
      input: {
        ...examples[0].input,
        namespace: cloud,
        cloud,
        // So that no client tries to pull the image.
        datacenters: ['no-nodes'],
        openstackCa: true,
        ignoreVolumeZone: true,
        rescanOnResize: true,
      },
    });
    const saved = saveFiles(fixtures, [
      ...files,
      { path: 'ca.pem', content: 'CA' },
    ]);
    fixtures.afterTest(async () => {
      await admin.send('DELETE', `${jobPath('node')}&purge=true`);
      await admin.send('DELETE', `${jobPath('controller')}&purge=true`);
      await admin.send('DELETE', `/v1/plugin/csi/${plugin}`);
      await admin.send(
        'DELETE',
        `/v1/var/nomad/jobs/${plugin}-controller?namespace=${cloud}`,
      );
      await eventually(() => admin.request('DELETE', `/v1/namespace/${cloud}`));
    });

    for (const command of saved.commands) {
      await saved.run(command.replace('job run', 'job run -detach'), {
        env: { OS_PASSWORD: 'a"b\\n ;#<é ${c} {{ d }}\n[e]' },
        input:
          'https://keystone.example.com/v3\nDefault\nshop\ncsi\nRegionOne\nca.pem\n',
      });
    }

    const controller = await admin.request('GET', jobPath('controller'));
    const node = await admin.request('GET', jobPath('node'));
    const [controllerTask] = controller.TaskGroups[0].Tasks;
    expect(controllerTask.CSIPluginConfig).toMatchObject({
      ID: plugin,
      Type: 'controller',
    });
    expect(controllerTask.Config).not.toHaveProperty('privileged');
    expect(node).toMatchObject({ Type: 'system', NodePool: 'all' });
    expect(node.TaskGroups[0].Tasks[0]).toMatchObject({
      CSIPluginConfig: { ID: plugin, Type: 'node' },
      Config: {
        privileged: true,
        args: expect.arrayContaining(['--cloud-config=/local/cloud.conf']),
      },
      // It has no login.
      Templates: [
        {
          DestPath: 'local/cloud.conf',
          EmbeddedTmpl: '[BlockStorage]\nrescan-on-resize = true\n',
        },
      ],
    });

    await admin.request('DELETE', `${jobPath('controller')}&purge=true`);
    const [conf, ca] = await probeTemplates(fixtures, controller, [
      '"$(cat secrets/cloud.conf)"',
      '"$(cat secrets/openstack_ca.pem)"',
    ]);
    expect(ca).toBe('CA');
    expect(conf.split('\n')).toEqual([
      '[Global]',
      'auth-url = "https://keystone.example.com/v3"',
      'domain-name = "Default"',
      'tenant-name = "shop"',
      'username = "csi"',
      'password = "a\\"b\\\\n ;#<é ${c} {{ d }}\\n[e]"',
      'region = "RegionOne"',
      'ca-file = /secrets/openstack_ca.pem',
      '',
      '[BlockStorage]',
      'ignore-volume-az = true',
    ]);
  });
});
