import { ConfigReader } from '@backstage/config';
import { ConfigSection } from '@berth/backstage-plugin-berth-node';
import { readNomadClusters } from './readNomadClusters';

const read = data =>
  readNomadClusters(new ConfigSection(new ConfigReader(data)));

/** A config that is right but for one value. */
function readWith(key, value) {
  const cluster = {
    name: 'prod',
    address: 'https://nomad.test:4646/',
    write: { token: 'w', namespaces: ['*'] },
    csiPlugins: [{ id: 'a' }],
    policyFiles: [{ path: 'a.hcl' }],
  };
  const data = { berth: { nomad: [cluster] } };
  const steps = key.match(/\w+/g);
  const last = steps.pop();
  steps.reduce((parent, step) => (parent[step] ??= {}), data)[last] = value;
  return () => read(data);
}

describe('readNomadClusters', () => {
  it("makes one cluster of the community plugin's config", async () => {
    const [cluster] = read({
      nomad: { addr: 'http://nomad.test', token: 't' },
    });
    expect(cluster).toMatchObject({
      name: 'nomad',
      endpoint: { url: 'http://nomad.test' },
    });
    expect(await cluster.endpoint.token()).toBe('t');
    expect(
      read({ nomad: { addr: 'http://nomad.test' }, berth: { nomad: [] } }),
    ).toEqual([]);
  });

  it('reads the address of a proxy', () => {
    const [{ endpoint }] = readWith(
      'berth.nomad[0].proxyUrl',
      'http://proxy.test:3128/',
    )();
    expect(endpoint.proxyUrl).toBe('http://proxy.test:3128');
  });

  it.each([
    ['token', { token: 'a', tokenFile: 'b' }],
    ['write.token', { token: 'a', write: { namespaces: ['*'] } }],
    ['tls.keyFile', { tls: { certFile: 'a' } }],
  ])('names %s in %j', (key, fields) => {
    const cluster = { name: 'prod', address: 'http://nomad.test', ...fields };
    expect(() => read({ berth: { nomad: [cluster] } })).toThrow(
      `berth.nomad[0].${key}`,
    );
  });

  it.each([
    ['berth.nomad', { name: 'prod' }],
    ['berth.nomad[0].name', undefined],
    ['berth.nomad[0].address', undefined],
    ['berth.nomad[0].address', 'nomad.test:4646'],
    ['berth.nomad[0].proxyUrl', 'proxy.test:3128'],
    ['berth.nomad[0].uiUrl', 'ftp://nomad.test'],
    ['berth.nomad[0].regions', 'west'],
    ['berth.nomad[0].regions', []],
    ['berth.nomad[0].token', 1],
    ['berth.nomad[0].tls', true],
    ['berth.nomad[0].write.namespaces', undefined],
    ['berth.nomad[0].csiPlugins[0].id', undefined],
    ['berth.nomad[0].csiPlugins[0].secrets', ['a']],
    ['berth.nomad[0].csiPlugins[0].parameters', { pool: ['a'] }],
    ['berth.nomad[0].csiPlugins[0].classes', [{ name: 'a' }, { name: 'a' }]],
    ['berth.nomad[0].csiPlugins', [{ id: 'a' }, { id: 'a' }]],
    ['berth.nomad[0].policyFiles', [1]],
    ['berth.nomad[0].policyFiles', [{ path: 'a', autoscalerVersion: 0.5 }]],
  ])('names %s when it is %j', (key, value) => {
    expect(readWith(key, value)).toThrow(`'${key}`);
  });

  it.each([
    'berth.nomad[0].addr',
    'berth.nomad[0].tls.ca',
    'berth.nomad[0].write.maxSize',
    'berth.nomad[0].csiPlugins[0].secret',
    'berth.nomad[0].policyFiles[0].regions',
  ])('names the unknown key %s, and not its value', key => {
    const attempt = readWith(key, 'open sesame');
    expect(attempt).toThrow(`'${key}': there is no such key. Choose from`);
    expect(attempt).not.toThrow('sesame');
  });

  it.each([
    ['berth.nomad[0].csiPlugins[0].secrets.anything', 'a'],
    ['berth.nomad[0].policyFiles', ['a.hcl']],
  ])('accepts %s', (key, value) => {
    expect(readWith(key, value)).not.toThrow();
  });
});
