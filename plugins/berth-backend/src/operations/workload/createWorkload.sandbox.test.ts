import { randomUUID } from 'node:crypto';
import { kubectl, kubernetesClient } from '@berth/sandbox';
import { createTestRunner } from '../__testUtils__/createTestRunner';
import { refusal } from '../__testUtils__/refusal';
import { sandboxCluster } from '../__testUtils__/sandboxCluster';

jest.setTimeout(60_000);

const admin = kubernetesClient();
const { createWorkload } = createTestRunner(sandboxCluster());
const WORKLOADS = '/apis/carto.run/v1alpha1/namespaces/team-a/workloads';
const CLAIMS = '/api/v1/namespaces/team-a/persistentvolumeclaims';

let name: string;
beforeEach(() => {
  name = `test-${randomUUID().slice(0, 8)}`;
});
afterEach(async () => {
  await admin.send('DELETE', `${WORKLOADS}/${name}`);
  await admin.send('DELETE', `${CLAIMS}/${name}-volumes`);
});

describe('creating a workload on a real API server', () => {
  it('makes every check in a dry run, and stores nothing', async () => {
    const { changed, checks } = await createWorkload(
      { name },
      { dryRun: true },
    );
    expect(changed).toBe(false);
    expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
    expect(checks.at(-1)?.name).toBe('server-dry-run');
    expect((await admin.send('GET', `${WORKLOADS}/${name}`)).status).toBe(404);
  });

  it('creates it once however many ask, and refuses other input', async () => {
    const results = await Promise.all(
      [1, 2, 3, 4].map(() => createWorkload({ name })),
    );
    expect(results.filter(({ changed }) => changed)).toHaveLength(1);

    const volumes = [{ mountPath: '/data', size: '6Gi' }];
    await expect(createWorkload({ name, volumes })).rejects.toMatchObject(
      refusal('ConflictError', 'spec.params'),
    );
    expect(await admin.request('GET', `${WORKLOADS}/${name}`)).toMatchObject({
      spec: { params: [{ name: 'pvSize', value: '5G' }, { name: 'volumes' }] },
    });
  });

  it("leaves someone else's workload alone", async () => {
    await admin.request('POST', WORKLOADS, {
      apiVersion: 'carto.run/v1alpha1',
      kind: 'Workload',
      metadata: { name },
      spec: { image: 'theirs' },
    });
    await expect(createWorkload({ name })).rejects.toMatchObject(
      refusal('ConflictError', 'Berth did not make it'),
    );
  });

  it('does not inherit the claim of an earlier workload', async () => {
    await admin.request('POST', CLAIMS, {
      metadata: { name: `${name}-volumes` },
      spec: {
        storageClassName: '',
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
      },
    });
    await expect(createWorkload({ name })).rejects.toMatchObject(
      refusal('ConflictError', 'inherit its data'),
    );
  });

  it('says what to bind where its account has no role', async () => {
    const cluster = sandboxCluster();
    const write = { ...cluster.write, namespaces: ['default'] };
    await expect(
      createTestRunner({ ...cluster, write }).createWorkload(
        { name, namespace: 'default' },
        { as: 'operator' },
      ),
    ).rejects.toMatchObject(refusal('NotAllowedError', 'deploy/kubernetes'));
  });

  it('renders a manifest that kubectl applies as the same workload', async () => {
    const git = { url: 'https://git.example.com/a.git', branch: 'on' };
    const input = { name, image: undefined, git };
    const { files } = await createWorkload({ ...input, mode: 'render' });
    await kubectl(['create', '-f', '-'], { input: files![0].content });
    expect(await createWorkload(input)).toMatchObject({ changed: false });
  });
});
