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

test('a visitor is offered only their own namespaces, by keyboard too', async ({
  page,
  portal,
}) => {
  await portal.signIn('Visitor');
  await portal.openTemplate('server-with-volumes');
  const cluster = portal.form.field('Cluster');
  await expect(cluster).toHaveText('demo-k8s');
  await cluster.press('Tab');
  await page.keyboard.press('Enter');

  const options = page.getByRole('option');
  await expect(options.filter({ hasText: /^team-b$/ })).toBeVisible();
  await expect(options.filter({ hasNotText: /^team-b/ })).toHaveCount(0);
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
