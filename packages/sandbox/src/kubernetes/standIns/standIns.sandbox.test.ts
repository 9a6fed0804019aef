import { randomUUID } from 'node:crypto';
import { kubernetesClient } from '../../clients';
import { kubectl } from '../../commandLines';
import { waitFor } from '../../waitFor';

jest.setTimeout(120_000);

it('runs a pod with a claim on its project’s nodes, and lets both go', async () => {
  const api = kubernetesClient();
  const name = `probe-${randomUUID()}`;
  const namespace = `/api/v1/namespaces/${name}`;
  await api.request('POST', '/api/v1/namespaces', {
    metadata: {
      name,
      labels: { 'berth/pool': 'special' },
      annotations: {
        'scheduler.alpha.kubernetes.io/node-selector': 'type=special',
        'scheduler.alpha.kubernetes.io/defaultTolerations':
          '[{"key":"berth/pool","value":"special","effect":"NoSchedule"}]',
      },
    },
  });
  await api.request('POST', `${namespace}/persistentvolumeclaims`, {
    metadata: { name: 'data' },
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '2Gi' } },
    },
  });
  await api.request('POST', `/apis/apps/v1/namespaces/${name}/deployments`, {
    metadata: { name: 'db' },
    spec: {
      selector: { matchLabels: { app: 'db' } },
      template: {
        metadata: { labels: { app: 'db' } },
        spec: {
          containers: [{ name: 'db', image: 'db' }],
          volumes: [
            { name: 'data', persistentVolumeClaim: { claimName: 'data' } },
          ],
        },
      },
    },
  });

  await kubectl(['-n', name, 'rollout', 'status', 'deployment/db']);

  const claim = await api.request(
    'GET',
    `${namespace}/persistentvolumeclaims/data`,
  );
  expect(claim.status).toMatchObject({
    phase: 'Bound',
    capacity: { storage: '2Gi' },
  });
  const attachment = await waitFor('the volume to be attached', async () => {
    const { items } = await api.request(
      'GET',
      '/apis/storage.k8s.io/v1/volumeattachments',
    );
    return items.find(
      ({ spec, status }) =>
        spec.source.persistentVolumeName === claim.spec.volumeName &&
        status.attached,
    );
  });
  expect(attachment.spec.nodeName).toMatch(/^special-/);

  await kubectl(['-n', name, 'delete', 'deployment,pod,pvc', '--all']);
  expect((await api.request('GET', `${namespace}/pods`)).items).toEqual([]);
  await api.request('DELETE', namespace);
});
