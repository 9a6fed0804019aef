import { nomadClient } from '@berth/sandbox';
import { expect } from '@playwright/test';
import { test } from './fixtures/test';

interface Node {
  ID: string;
  Name: string;
  NodeClass: string;
  NodeResources: { Cpu: { CpuShares: number } };
  ReservedResources: { Cpu: { CpuShares: number } };
}

interface Allocation {
  NodeID: string;
  ClientStatus: string;
  AllocatedResources: { Tasks: Record<string, { Cpu: { CpuShares: number } }> };
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const format = (number: number) =>
  number.toLocaleString('en-US', { maximumFractionDigits: 1 });

/** The CPU of each autoscaled node, asked of Nomad itself. */
async function readWorkers() {
  const nomad = nomadClient();
  const nodes = await nomad.request<Node[]>('GET', '/v1/nodes?resources=true');
  const allocations = await nomad.request<Allocation[]>(
    'GET',
    '/v1/allocations?namespace=*&resources=true',
  );
  return nodes
    .filter(node => node.NodeClass === 'dynamic')
    .map(node => ({
      name: node.Name,
      capacity:
        node.NodeResources.Cpu.CpuShares - node.ReservedResources.Cpu.CpuShares,
      allocated: sum(
        allocations
          .filter(
            ({ NodeID, ClientStatus }) =>
              NodeID === node.ID &&
              ['pending', 'running'].includes(ClientStatus),
          )
          .flatMap(allocation =>
            Object.values(allocation.AllocatedResources.Tasks),
          )
          .map(task => task.Cpu.CpuShares),
      ),
    }));
}

test("the pool's card shows the allocation that Nomad reports", async ({
  portal,
}) => {
  const workers = await readWorkers();
  const percent =
    (100 * sum(workers.map(node => node.allocated))) /
    sum(workers.map(node => node.capacity));
  expect(percent).toBeGreaterThan(0);

  await portal.signIn('Developer');
  await portal.openResource('nomad-autoscaler-pool', 'workers');
  const card = portal.card('Autoscaler pool');
  await expect(card).toContainText(`${format(percent)}% of CPU allocated`);
  await expect(card).toContainText('target 70%');
  await expect(card.getByRole('meter', { name: 'Pool size' })).toHaveAttribute(
    'aria-valuenow',
    String(workers.length),
  );
  for (const { name, allocated, capacity } of workers) {
    await expect(card.getByRole('row', { name })).toContainText(
      `${format(allocated)} of ${format(capacity)} MHz`,
    );
  }
});

test('the graph leads from the pool to its node pool', async ({ portal }) => {
  await portal.signIn('Visitor');
  await portal.openResource('nomad-autoscaler-pool', 'workers');
  await portal.graphNode('dynamic-workers').click();
  await expect(
    portal.card('Node pool').getByRole('row', { name: 'worker-1' }),
  ).toContainText('ready');
});
