import {
  ApiClient,
  fetchDemoToken,
  readConnection,
  waitFor,
} from '@berth/sandbox';

jest.setTimeout(120_000);

const portalAs = async user =>
  new ApiClient({
    address: readConnection().portal,
    token: await fetchDemoToken(user),
  });

describe('the demo portal', () => {
  it.each([
    ['developer', ['cinder-prod1', 'orders-data', 'workers']],
    ['visitor', ['cinder-prod1', 'search-dumps', 'workers']],
    ['operator', ['cinder-prod1', 'orders-data', 'search-dumps', 'workers']],
  ])(
    'shows %s the same in the catalog and on the routes',
    async (user, expected) => {
      const portal = await portalAs(user);
      const among = ids =>
        ['cinder-prod1', 'orders-data', 'search-dumps', 'workers'].filter(id =>
          ids.includes(id),
        );
      const entities = await portal.request(
        'GET',
        '/api/catalog/entities?filter=kind=resource',
      );
      const pages = await Promise.all(
        ['volumes', 'pools', 'plugins'].map(route =>
          portal.request('GET', `/api/berth/v1/${route}`),
        ),
      );
      expect(
        among(entities.map(({ metadata }) => metadata.annotations['berth/id'])),
      ).toEqual(expected);
      expect(
        among(pages.flatMap(({ items }) => items.map(({ id }) => id))),
      ).toEqual(expected);
    },
  );

  it('relates component, volume and plugin, and pool and node pool', async () => {
    const portal = await portalAs('operator');
    const dependencyOf = ref =>
      waitFor(`a dependency of ${ref}`, async () => {
        const { relations } = await portal.request(
          'GET',
          `/api/catalog/entities/by-name/${ref.replace(':', '/')}`,
        );
        return relations.find(({ type }) => type === 'dependsOn')?.targetRef;
      });
    const [pool] = (await portal.request('GET', '/api/berth/v1/pools')).items;
    expect(await dependencyOf(pool.entityRef)).toMatch(/\/dynamic-workers-/);
    const component = readConnection().nomad.canClaim ? 'orders-db' : 'search';
    expect(
      await dependencyOf(await dependencyOf(`component:default/${component}`)),
    ).toMatch(component === 'search' ? /\/default-/ : /\/cinder-prod1-/);
  });
});
