import { mockCredentials } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { refusal } from '../../__testUtils__/refusal';
import { createTestRunner } from '../../kubernetes/__testUtils__/createTestRunner';
import { mockApiServer } from '../../kubernetes/__testUtils__/mockApiServer';

const api = mockApiServer();
const id = 'berth:openshift:project:create';
const input = {
  cluster: 'k8s',
  name: 'team-a-ml',
  owner: 'team-a',
  nodePool: 'special',
};

beforeEach(() => api.objects.set('/api/v1/nodes', { items: [{}] }));

describe('the path for writes', () => {
  it.each([
    ['NotFoundError', 'berth:nothing', { input }],
    ['NotFoundError', id, { input: { ...input, cluster: 'other' } }],
    ['InputError', id, undefined],
    ['InputError', id, { input, dryrun: true }],
    ['InputError', id, { input, dryRun: 'true' }],
    ['InputError', id, { input: { ...input, name: 'Team A' } }],
  ])('answers %s to %s with %j, and audits it', async (name, to, body) => {
    const { runner, event } = createTestRunner(api.config);
    const credentials = mockCredentials.user('user:default/developer');
    await expect(
      runner.run({ id: to, body, credentials }),
    ).rejects.toMatchObject({ name });
    expect(event.fail).toHaveBeenCalledTimes(1);
    expect(api.requests).toEqual([]);
  });

  it('lets a service write only if it is trusted', async () => {
    const request = {
      id,
      body: { input, dryRun: true },
      credentials: mockCredentials.service('external:pipeline'),
    };
    await expect(
      createTestRunner(api.config).runner.run(request),
    ).rejects.toMatchObject(refusal('NotAllowedError', 'trustedServices'));
    const { runner } = createTestRunner(api.config, {
      trustedServices: ['external:pipeline'],
    });
    expect(await runner.run(request)).toMatchObject({ changed: false });
  });

  it('holds an admin to the permission policy', async () => {
    const { createProject, permissions } = createTestRunner(api.config);
    permissions.authorizeConditional.mockResolvedValue([
      { result: AuthorizeResult.DENY },
    ]);
    await expect(createProject({}, { as: 'operator' })).rejects.toMatchObject(
      refusal('NotAllowedError', 'berth.resource.create'),
    );
    expect(api.requests).toEqual([]);
  });

  it.each([
    ['berth:tap:workload-type:render', {}],
    ['berth:tkg:csi-resizer:render', { workloadCluster: 'shop' }],
  ])('asks the policy for %s, which only renders', async (to, given) => {
    const { runner, permissions } = createTestRunner(api.config);
    const request = {
      id: to,
      body: { input: given },
      credentials: mockCredentials.user('user:default/operator'),
    };
    expect((await runner.run(request)).files).not.toHaveLength(0);

    permissions.authorizeConditional.mockResolvedValue([
      { result: AuthorizeResult.DENY },
    ]);
    await expect(runner.run(request)).rejects.toMatchObject(
      refusal('NotAllowedError', 'berth.resource.create'),
    );
  });

  it.each([401, 429, 500])(
    'is unavailable when a check gets %d',
    async code => {
      api.refuse('get', '/api/v1/nodes', { code, message: 'no' });
      await expect(
        createTestRunner(api.config).createProject(),
      ).rejects.toMatchObject(refusal('ServiceUnavailableError', `${code}`));
      expect(api.created).toEqual([]);
    },
  );

  it('writes nothing for a caller who hung up during the checks', async () => {
    const hungUp = new AbortController();
    const { runner, permissions } = createTestRunner(api.config);
    permissions.authorizeConditional.mockImplementation(async () => {
      hungUp.abort();
      return [{ result: AuthorizeResult.ALLOW }];
    });
    await expect(
      runner.run({
        id,
        body: { input },
        credentials: mockCredentials.user('user:default/developer'),
        signal: hungUp.signal,
      }),
    ).rejects.toMatchObject(refusal('ConflictError', 'cancelled'));
    expect(api.created).toEqual([]);
  });

  it("refuses an admin's mistyped owner", async () => {
    const { createProject } = createTestRunner(api.config);
    await expect(
      createProject({ owner: 'taem-b' }, { as: 'operator' }),
    ).rejects.toMatchObject(
      refusal('InputError', 'The catalog has no group:default/taem-b'),
    );
    expect(api.created).toEqual([]);
    const { checks } = await createProject(
      {},
      { as: 'operator', dryRun: true },
    );
    expect(checks[0]).toMatchObject({ name: 'owner', status: 'passed' });
  });

  it("puts rendered files under targetPath, all but the caller's secret file", async () => {
    const { runner } = createTestRunner(api.config);
    const render = async targetPath =>
      (
        await runner.run({
          id: 'berth:tap:workload-type:render',
          body: {
            input: {
              tapValues: 'profile: full\nsupply_chain: basic\n',
              targetPath,
            },
          },
          credentials: mockCredentials.user('user:default/operator'),
        })
      ).files;
    const files = await render(undefined);
    expect(files.filter(({ secret }) => secret)).toHaveLength(1);
    expect(await render('./clusters/a/')).toEqual(
      files.map(file =>
        file.secret ? file : { ...file, path: `clusters/a/${file.path}` },
      ),
    );
    await expect(render('../a')).rejects.toMatchObject(
      refusal('InputError', 'targetPath'),
    );
  });

  it('audits a dry run as one event', async () => {
    const { createProject, auditor, event } = createTestRunner(api.config);
    await createProject({}, { dryRun: true });
    expect(auditor.createEvent).toHaveBeenCalledTimes(1);
    expect(event.success).toHaveBeenCalledWith({ meta: { changed: false } });
    expect(event.fail).not.toHaveBeenCalled();
  });

  it('audits the names and no other input, even when the error quotes it', async () => {
    const { createWorkload, auditor, event } = createTestRunner(api.config);
    await expect(
      createWorkload({ volumes: [{ mountPath: '/data', size: 'private' }] }),
    ).rejects.toThrow('private');
    expect(auditor.createEvent.mock.calls[0][0].meta).toEqual({
      operation: 'berth:tap:workload:create',
      cluster: 'k8s',
      namespace: 'team-a',
      name: 'orders',
      dryRun: false,
    });
    const { error } = event.fail.mock.calls[0][0];
    expect(error.name).toBe('InputError');
    expect(error.stack).not.toContain('private');
  });
});
