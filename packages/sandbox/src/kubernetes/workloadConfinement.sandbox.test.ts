import { readFileSync } from 'node:fs';
import { kubernetesClient } from '../clients';
import { readConnection } from '../readConnection';

jest.setTimeout(60_000);

const { writeTokenFile } = readConnection().kubernetes;
const writer = kubernetesClient(readFileSync(writeTokenFile, 'utf8'));

const DEPLOYMENTS = '/apis/apps/v1/namespaces/team-a/deployments';
const SERVICES = '/api/v1/namespaces/team-a/services';
const CLAIMS = '/api/v1/namespaces/team-a/persistentvolumeclaims';
const WORKLOADS = '/apis/carto.run/v1alpha1/namespaces/team-a/workloads';
const CLAIM = `${CLAIMS}/orders-replica`;
const WORKLOAD = `${WORKLOADS}/invoice-archive`;

const dryRun = (method: string, path: string, body?: object) =>
  writer.request(method, `${path}?dryRun=All`, body);
const create = (path: string, spec: object, type = {}) =>
  dryRun('POST', path, {
    ...type,
    metadata: { name: 'probe', labels: { 'berth/managed': 'true' } },
    spec,
  });

const container = { name: 'probe', image: 'probe' };
const deploy = (pod: object) =>
  create(DEPLOYMENTS, {
    selector: { matchLabels: { app: 'probe' } },
    template: {
      metadata: { labels: { app: 'probe' } },
      spec: {
        automountServiceAccountToken: false,
        containers: [container],
        ...pod,
      },
    },
  });
const hostVolume = { name: 'host', hostPath: { path: '/probe' } };
const size = { resources: { requests: { storage: '21Gi' } } };

describe('berth-writer', () => {
  it('deploys a plain pod', async () => {
    await expect(deploy({})).resolves.toMatchObject({ kind: 'Deployment' });
  });

  it.each([
    { volumes: [hostVolume] },
    { volumes: [{ name: 'a', secret: { secretName: 'a' } }] },
    { hostNetwork: true },
    { hostPID: true },
    { nodeName: 'special-1' },
    { tolerations: [{ operator: 'Exists' }] },
    { automountServiceAccountToken: true },
    { initContainers: [{ ...container, name: 'init' }] },
    ...[
      { securityContext: { capabilities: { add: ['SYS_ADMIN'] } } },
      { ports: [{ containerPort: 80, hostPort: 80 }] },
      { envFrom: [{ secretRef: { name: 'a' } }] },
      {
        env: [
          { name: 'A', valueFrom: { secretKeyRef: { name: 'a', key: 'a' } } },
        ],
      },
    ].map(extra => ({ containers: [{ ...container, ...extra }] })),
  ])('deploys no pod with %j', async pod => {
    await expect(deploy(pod)).rejects.toThrow('only a plain pod');
  });

  it('gives a workload no volume but a claim', async () => {
    const params = [{ name: 'volumes', value: { volumes: [hostVolume] } }];
    await expect(
      create(
        WORKLOADS,
        { params },
        { apiVersion: 'carto.run/v1alpha1', kind: 'Workload' },
      ),
    ).rejects.toThrow('volumes that are claims');
  });

  it("names a workload's account, and gives it no other param", async () => {
    const withParam = (name: string) =>
      create(
        WORKLOADS,
        { params: [{ name, value: 'orders' }] },
        { apiVersion: 'carto.run/v1alpha1', kind: 'Workload' },
      );
    expect(await withParam('serviceAccount')).toMatchObject({
      kind: 'Workload',
    });
    await expect(withParam('gitops_ssh_secret')).rejects.toThrow('only ports');
  });

  it('opens no port on the nodes, and picks no volume', async () => {
    await expect(
      create(SERVICES, { type: 'NodePort', ports: [{ port: 80 }] }),
    ).rejects.toThrow('only inside the cluster');
    await expect(
      create(CLAIMS, {
        ...size,
        accessModes: ['ReadWriteOnce'],
        volumeName: 'a',
      }),
    ).rejects.toThrow('a particular volume');
  });

  it("changes a claim's size and a workload's pvSize", async () => {
    expect(await dryRun('PATCH', CLAIM, { spec: size })).toMatchObject({
      spec: size,
    });
    const { spec } = await writer.request('GET', WORKLOAD);
    spec.params[0].value = '30Gi';
    expect(await dryRun('PATCH', WORKLOAD, { spec })).toMatchObject({ spec });
  });

  it.each([
    [CLAIM, { metadata: { finalizers: null } }],
    [
      CLAIM,
      {
        metadata: {
          ownerReferences: [
            { apiVersion: 'v1', kind: 'Pod', name: 'a', uid: 'a' },
          ],
        },
      },
    ],
    [WORKLOAD, { spec: { image: 'other' } }],
    [WORKLOAD, { spec: { serviceAccountName: 'other' } }],
    [WORKLOAD, { spec: { params: null } }],
    [WORKLOAD, { metadata: { labels: { a: 'b' } } }],
  ])('changes nothing else: %s %j', async (path, change) => {
    await expect(dryRun('PATCH', path, change)).rejects.toThrow(
      'may change nothing but',
    );
  });

  it.each([CLAIM, WORKLOAD, `${DEPLOYMENTS}/photo-store`])(
    'cannot delete %s',
    async path => {
      await expect(dryRun('DELETE', path)).rejects.toThrow('cannot delete');
    },
  );
});
