import { kubectl } from '@berth/sandbox';
import { expect } from '@playwright/test';
import { test } from './fixtures/test';
import { uniqueName } from './fixtures/uniqueName';

const IMAGE = 'registry.example.com/shop/orders:1.4';
// More than there are nodes: left to itself, the scheduler would use them all.
const REPLICAS = 8;

/** The values of a JSONPath in what `kubectl get` finds. */
async function get(args: string[], path: string) {
  const output = await kubectl(['get', ...args, `--output=jsonpath={${path}}`]);
  return output.split(' ').filter(Boolean);
}

test('server-with-volumes makes a Workload with the volume that was asked for', async ({
  page,
  portal,
}) => {
  const name = uniqueName('uploads');
  await portal.signIn('Developer');
  await portal.runTemplate('server-with-volumes', [
    { Name: name, Owner: 'Team A', Cluster: 'demo-k8s', Namespace: 'team-a' },
    { Image: IMAGE },
    { 'Mount path': '/uploads', Size: '2Gi' },
  ]);
  await expect(page.getByText(`${name} was created`)).toBeVisible();

  const workload = JSON.parse(
    await kubectl([
      'get',
      `workload/${name}`,
      '--namespace=team-a',
      '--output=json',
    ]),
  );
  expect(workload.metadata.labels).toMatchObject({
    'apps.tanzu.vmware.com/workload-type': 'server-with-volumes',
  });
  expect(workload.spec).toMatchObject({
    image: IMAGE,
    params: [
      { name: 'pvSize', value: '2Gi' },
      {
        name: 'volumes',
        value: {
          volumeMounts: [{ mountPath: '/uploads' }],
          volumes: [
            { persistentVolumeClaim: { claimName: `${name}-volumes` } },
          ],
        },
      },
    ],
  });
});

test('restricted-project makes a project whose pods run only on the special nodes', async ({
  page,
  portal,
}) => {
  const name = uniqueName('team-a');
  await portal.signIn('Developer');
  await portal.runTemplate('restricted-project', [
    {
      Name: name,
      Owner: 'Team A',
      Cluster: 'demo-k8s',
      'Node pool': 'special',
    },
    {},
  ]);
  await expect(page.getByText(`${name} was created`)).toBeVisible();

  const namespace = `--namespace=${name}`;
  await kubectl([
    'create',
    'deployment',
    'web',
    namespace,
    `--image=${IMAGE}`,
    `--replicas=${REPLICAS}`,
  ]);
  const placements = () => get([namespace, 'pods'], '.items[*].spec.nodeName');
  await expect.poll(placements).toHaveLength(REPLICAS);

  const special = await get(
    ['nodes', '--selector=type=special'],
    '.items[*].metadata.name',
  );
  expect(new Set(await placements())).toEqual(new Set(special));
});
