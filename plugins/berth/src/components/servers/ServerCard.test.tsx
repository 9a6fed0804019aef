import { Server } from '@berth/backstage-plugin-berth-common';
import { screen } from '@testing-library/react';
import { server } from '../../__testUtils__/kubernetesResources';
import { mockBackend } from '../../__testUtils__/mockBackend';
import { entityOf, renderForEntity } from '../../__testUtils__/renderForEntity';
import { GIB } from '../../__testUtils__/resources';
import { ServerCard } from './ServerCard';

jest.setTimeout(60_000);
const backend = mockBackend();
const row = (name: RegExp) => screen.getByRole('row', { name });

async function show(changes: Partial<Server>) {
  backend.list('servers', server(changes));
  renderForEntity(<ServerCard />, entityOf(server(changes)));
  await screen.findByText('Details');
  return screen.getByRole('region', { name: 'Server' });
}

describe('ServerCard', () => {
  it('shows its pods, why one fails, its volumes and its ports', async () => {
    const card = await show({
      instances: [
        { name: 'web-0', node: 'special-1', state: 'running' },
        { name: 'web-1', state: 'failing', message: 'It has no image.' },
      ],
      volumes: [{ name: 'photos', mountPath: '/data', capacityBytes: GIB }],
      ports: [{ name: 'http', port: 8080 }, { port: 9090 }],
    });
    expect(row(/web-0/)).toHaveTextContent('special-1Running');
    expect(row(/web-1/)).toHaveTextContent('FailingIt has no image.');
    expect(row(/photos/)).toHaveTextContent('/data1 GiB');
    expect(card).toHaveTextContent(/Pods.*Listens on8080 \(http\), 9090/);
  });

  it('speaks of allocations for a Nomad service', async () => {
    expect(
      await show({ type: 'nomad-service', instances: [] }),
    ).toHaveTextContent('AllocationsBerth sees none.');
  });
});
