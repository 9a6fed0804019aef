import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { findPublishers } from './findPublishers';

const fetch = jest.spyOn(globalThis, 'fetch');
beforeEach(() => {
  fetch
    .mockReset()
    .mockResolvedValue(Response.json([{ id: 'publish:github:pull-request' }]));
});

const find = integrations =>
  findPublishers({
    config: mockServices.rootConfig({ data: { integrations } }),
    auth: mockServices.auth({ pluginId: 'catalog' }),
    discovery: { getBaseUrl: async id => `http://127.0.0.1/api/${id}` },
  });

it('finds those that have both an integration and an action', async () => {
  expect(
    await find({
      github: [{ token: 'a' }, { host: 'git.example.com' }],
      gitlab: [{ host: 'lab.example.com' }],
    }),
  ).toMatchObject([
    { kind: 'github', hosts: ['github.com', 'git.example.com'] },
  ]);
  const authorization = mockCredentials.service.header({
    onBehalfOf: mockCredentials.service('plugin:catalog'),
    targetPluginId: 'scaffolder',
  });
  expect(fetch.mock.calls).toMatchObject([
    [
      'http://127.0.0.1/api/scaffolder/v2/actions',
      { headers: { authorization } },
    ],
  ]);
});

it('does not ask the scaffolder without an integration', async () => {
  expect(await find({})).toEqual([]);
  expect(fetch).not.toHaveBeenCalled();
});

it('fails while the scaffolder does not answer, so that the templates stay', async () => {
  fetch.mockResolvedValue(new Response('', { status: 503 }));
  await expect(find({ github: [{}] })).rejects.toThrow('503');
});
