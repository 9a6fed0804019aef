import { ConfigReader } from '@backstage/config';
import { readBerthConfig } from './readBerthConfig';

const read = data => readBerthConfig(new ConfigReader(data));
const nomad = { name: 'prod', address: 'https://nomad.test:4646/' };
const kubernetes = { name: 'tap', url: 'https://tap.test', token: 'read' };

describe('readBerthConfig', () => {
  it("makes one cluster of the community plugin's config", async () => {
    const [cluster] = read({
      nomad: { addr: 'http://nomad.test', token: 't' },
    }).nomad;
    expect(cluster).toMatchObject({
      name: 'nomad',
      endpoint: { url: 'http://nomad.test' },
    });
    expect(await cluster.endpoint.token()).toBe('t');
    expect(
      read({ nomad: { addr: 'http://nomad.test' }, berth: { nomad: [] } })
        .nomad,
    ).toEqual([]);
  });

  it("takes a cluster's URL, CA and read token from the Kubernetes plugin", async () => {
    const clusters = [
      {
        name: 'tap',
        url: 'https://located.test',
        serviceAccountToken: 'located',
        caData: btoa('PEM'),
      },
    ];
    const [{ endpoint, write }] = read({
      kubernetes: {
        clusterLocatorMethods: [
          { type: 'catalog' },
          { type: 'config', clusters },
        ],
      },
      berth: { kubernetes: [{ name: 'tap' }] },
    }).kubernetes;
    expect([
      endpoint.url,
      await endpoint.token(),
      await endpoint.tls.ca(),
      write,
    ]).toEqual(['https://located.test', 'located', 'PEM', undefined]);
  });

  it('reads label keys with dots and slashes', () => {
    const selector = { 'node-role.kubernetes.io/gpu': '' };
    const config = read({
      berth: {
        kubernetes: [
          {
            ...kubernetes,
            nodePools: [{ name: 'gpu', selector, groups: ['ML'] }],
          },
        ],
      },
    });
    expect(config.kubernetes[0].nodePools).toEqual([
      { name: 'gpu', selector, groups: ['group:default/ml'] },
    ]);
  });

  it.each([
    [
      'berth.nomad[0].address',
      { nomad: [{ ...nomad, address: 'nomad.test:4646' }] },
    ],
    [
      'berth.nomad[0].token',
      { nomad: [{ ...nomad, token: 'a', tokenFile: 'b' }] },
    ],
    [
      'berth.nomad[0].tls.keyFile',
      { nomad: [{ ...nomad, tls: { certFile: 'a' } }] },
    ],
    ['berth.nomad[0].policyFiles', { nomad: [{ ...nomad, policyFiles: [1] }] }],
    [
      'berth.kubernetes[0].name',
      { nomad: [nomad], kubernetes: [{ ...kubernetes, name: 'PROD' }] },
    ],
    ['berth.kubernetes[0].url', { kubernetes: [{ name: 'tap' }] }],
    [
      'berth.kubernetes[0].write.token',
      { kubernetes: [{ ...kubernetes, write: { namespaces: ['*'] } }] },
    ],
    [
      'write.maxVolumeSize',
      {
        kubernetes: [
          {
            ...kubernetes,
            write: { token: 'w', namespaces: [], maxVolumeSize: '5' },
          },
        ],
      },
    ],
    [
      'nodePools[0].selector',
      {
        kubernetes: [
          {
            ...kubernetes,
            nodePools: [{ name: 'a', selector: { type: 'a,b' } }],
          },
        ],
      },
    ],
    [
      'berth.ownership.rules[0].owner',
      { ownership: { rules: [{ owner: 'group:' }] } },
    ],
    ['berth.timing.requestTimeout', { timing: { requestTimeout: '1ms' } }],
  ])('names the wrong key %s', (key, berth) => {
    expect(() => read({ berth })).toThrow(key);
  });
});

describe('ownership', () => {
  const { ownership } = read({
    berth: {
      ownership: {
        defaultOwner: 'platform',
        rules: [
          {
            cluster: 'prod',
            namespace: 'team-a*',
            owner: 'team-a',
            system: 'shop',
          },
          { namespace: 'default', writers: ['developers'] },
          { namespace: '*-b*x', owner: 'user:someone' },
        ],
      },
    },
  });

  it.each([
    ['prod', 'team-a-dev', 'other', 'group:default/team-a'],
    ['test', 'team-a-dev', 'Other', 'group:default/other'],
    ['test', 'default', 'other', 'group:default/other'],
    ['test', 'team-bx', undefined, 'user:default/someone'],
    ['test', 'team-b', 'not a name!', 'group:default/platform'],
    ['test', 'team-b', 'component:shop', 'group:default/platform'],
    ['prod', undefined, undefined, 'group:default/platform'],
  ])(
    'in %s, namespace %s that names %j, is %s',
    (cluster, namespace, named, owner) => {
      expect(ownership.resolve({ cluster, namespace }, named).owner).toBe(
        owner,
      );
    },
  );
});
