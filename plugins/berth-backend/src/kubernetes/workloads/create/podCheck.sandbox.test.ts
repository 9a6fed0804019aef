import { refusal } from '../../../__testUtils__/refusal';
import { createTestRunner } from '../../__testUtils__/createTestRunner';
import { sandboxCluster } from '../../__testUtils__/sandboxCluster';
import { scratchNamespaces } from '../../__testUtils__/scratchNamespaces';

jest.setTimeout(60_000);

const namespaces = scratchNamespaces();
const { createWorkload } = createTestRunner(sandboxCluster());
const requests = { cpu: '500m', memory: '256Mi' };

let scratch;
beforeAll(async () => {
  scratch = await namespaces.create();
  await scratch.setQuota({ 'requests.cpu': '1', 'requests.memory': '1Gi' });
});

describe.each([
  ['direct', 'deployments/orders'],
  ['supply-chain', 'workloads/orders'],
])('the pod of a new server (%s)', (delivery, path) => {
  const create = (input, options?) =>
    createWorkload(
      { namespace: scratch.namespace, delivery, ...input },
      options,
    );

  it('is admitted when it fits, and is never stored', async () => {
    const { checks } = await create(
      { resources: { requests } },
      { dryRun: true },
    );
    expect(checks).toContainEqual(
      expect.objectContaining({ name: 'pod', status: 'passed' }),
    );
    expect((await scratch.get('pods')).items).toEqual([]);
  });

  it.each([
    [
      {},
      'The quota team admits no pod without resources.requests.cpu and resources.requests.memory. Set that, or give the project defaults for containers.',
    ],
    [
      { resources: { requests: { ...requests, cpu: 2 } } },
      'The quota team has room for 1 core, and this needs 2 cores. Ask for less, or have it raised.',
    ],
    [
      { resources: { requests: { ...requests, memory: '2Gi' } } },
      /has room for 1 GiB.* of memory, and this needs 2 GiB.*Ask for less/,
    ],
    [
      { resources: { requests }, serviceAccount: 'nobody' },
      'has no service account nobody. Check its spelling, or leave serviceAccount empty.',
    ],
  ])('is refused beforehand with %j', async (input, remedy) => {
    await expect(create(input)).rejects.toMatchObject(
      refusal('InputError', remedy),
    );
    expect(await scratch.has(path)).toBe(false);
  });

  it('is refused beforehand outside a limit range', async () => {
    const { namespace, post, has } = await namespaces.create();
    await post('limitranges', {
      metadata: { name: 'team' },
      spec: { limits: [{ type: 'Container', max: { cpu: '1' } }] },
    });
    await expect(
      create({ namespace, resources: { limits: { cpu: 2 } } }),
    ).rejects.toMatchObject(
      refusal(
        'InputError',
        /The limit range .*"maximum cpu usage per Container is 1, but limit is 2"\. Set requests and limits that fit it\./,
      ),
    );
    // The range makes 1 the default limit.
    await expect(
      create({ namespace, resources: { requests: { cpu: 2 } } }),
    ).rejects.toMatchObject(
      refusal(
        'InputError',
        /requests.cpu: This is more than the default limit of team-a/,
      ),
    );
    expect(await has(path)).toBe(false);
  });
});
