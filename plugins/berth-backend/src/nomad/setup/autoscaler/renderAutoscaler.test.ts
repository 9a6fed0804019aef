import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { renderRunner } from '../../__testUtils__/renderRunner';
import { renderAutoscaler } from './renderAutoscaler';

const setUp = () => renderRunner(renderAutoscaler);

async function job(changes) {
  const { files } = await setUp().render(changes);
  return files.find(({ path }) => path.endsWith('.nomad.hcl')).content;
}

describe('berth:nomad:autoscaler:render', () => {
  it('writes the same files whatever the cluster, and so tells nothing of it', async () => {
    const { render } = setUp();
    const result = await render({ cluster: 'unknown' });
    expect(result).toEqual(await render({ cluster: 'k8s' }));
    expect(result.changed).toBe(false);
    expect(result.files.map(({ path }) => path)).toEqual(
      [
        'README.md',
        'autoscaler.nomad.hcl',
        'namespace.hcl',
        'node-pool.hcl',
        'acl-policy.hcl',
        'client.hcl',
        'store-secrets.sh',
      ].map(file => `autoscaler-workers/${file}`),
    );
  });

  it("refuses another group's name, and what the policy denies", async () => {
    const { render, permissions } = setUp();
    await expect(render({ owner: 'team-b' })).rejects.toThrow(
      'Only members of group:default/team-b',
    );
    permissions.authorizeConditional.mockResolvedValue([
      { result: AuthorizeResult.DENY },
    ]);
    await expect(render()).rejects.toThrow('denies berth.resource.create');
  });

  it('reads only the certificates that the addresses need', async () => {
    const certificates = async changes =>
      (await job(changes)).match(/(?<=destination += "secrets\/)\w+(?=\.pem)/g);
    expect(
      await certificates({ nomadAddress: 'http://nomad:4646' }),
    ).toBeNull();
    expect(await certificates({ clientCertificate: false })).toEqual([
      'nomad_ca',
    ]);
    expect(await certificates({ openstackCa: true })).toEqual([
      'openstack_ca',
      'nomad_ca',
      'nomad_cert',
      'nomad_key',
    ]);
  });

  it('has the plugin use a single zone too', async () => {
    expect(await job({ zones: ['az2'] })).toMatch(/evenly_split_azs += true/);
    expect(await job({ zones: [] })).not.toContain('evenly_split_azs');
  });

  it('names the kind of each checksum', async () => {
    const sums = {
      autoscalerChecksum: 'A'.repeat(64),
      pluginChecksum: `md5:${'b'.repeat(32)}`,
    };
    expect((await job(sums)).match(/(?<=checksum = ")[^"]+/g)).toEqual([
      `sha256:${'a'.repeat(64)}`,
      sums.pluginChecksum,
    ]);
  });

  it.each([
    ['min', { min: 0 }],
    ['max', { min: 3, max: 2 }],
    ['nodePool', { name: 'default' }],
    ['jobNodePool', { jobNodePool: 'workers' }],
    ['nomadAddress', { nomadAddress: 'https://me:secret@nomad:4646' }],
    ['datacenter', { datacenter: '$(date)' }],
    ['zones[0]', { zones: ['a,b'] }],
    ['image', { image: 'e\u0301' }],
    ['cooldown', { cooldown: '10' }],
    ['pluginChecksum', { pluginChecksum: undefined }],
    ['pluginChecksum', { pluginChecksum: `sha256:${'a'.repeat(32)}` }],
    ['password', { password: 'secret' }],
  ])('refuses an input for its %s: %j', async (field, changes) => {
    await expect(setUp().render(changes)).rejects.toThrow(`- ${field}: `);
  });
});
