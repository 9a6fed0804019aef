import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { screen } from '@testing-library/react';
import { workload } from '../../__testUtils__/kubernetesResources';
import { mockBackend } from '../../__testUtils__/mockBackend';
import {
  component,
  entityOf,
  renderForEntity,
} from '../../__testUtils__/renderForEntity';
import { claim, finding, GIB } from '../../__testUtils__/resources';
import { StorageTab } from '../storage/StorageTab';
import { WorkloadCard } from './WorkloadCard';

const backend = mockBackend();

const failing: Partial<TapWorkload> = {
  state: 'failed',
  health: 'failing',
  healthSummary: 'Its supply chain is failing.',
  findings: [finding({ summary: 'The image could not be built.' })],
  steps: [
    {
      name: 'source-provider',
      state: 'ready',
      object: { kind: 'GitRepository', name: 'archive' },
    },
    { name: 'image-provider', state: 'failed', message: 'No buildpack.' },
    { name: 'app-config', state: 'waiting', message: 'No input.' },
  ],
};

async function show(changes?: Partial<TapWorkload>) {
  backend.list('workloads', workload(changes));
  renderForEntity(<WorkloadCard />, entityOf(workload()));
  await screen.findByText('Details');
  return screen.getByRole('region', { name: 'Workload' });
}

describe('WorkloadCard', () => {
  it('leads with the failure, and gives only its cause among the steps', async () => {
    expect(await show(failing)).toHaveTextContent(
      /^WorkloadFailing: Its supply chain is failing.Warning: The image could not be built/,
    );
    expect(
      screen.getAllByRole('listitem').map(step => step.textContent),
    ).toEqual([
      'Donesource-provider · GitRepository archive',
      'Failedimage-providerNo buildpack.',
      'Waitingapp-config',
    ]);
  });

  it.each<[Partial<TapWorkload>, RegExp]>([
    [{}, /Supply chainEvery step/],
    [
      { state: 'waiting', steps: [{ name: 'build', state: 'waiting' }] },
      /Supply chainIts supply chain is at the step build/,
    ],
    [{ state: 'unknown', steps: [] }, /has not reported.*No step has been/],
  ])('says how far %j has come', async (changes, text) => {
    expect(await show(changes)).toHaveTextContent(text);
  });

  it('does not call a stale workload done', async () => {
    expect(await show({ stale: true })).not.toHaveTextContent('Every step');
  });

  it('links a claim that exists, and names one that does not', async () => {
    await show({
      volumes: [
        {
          name: 'a',
          claimName: 'photos',
          mountPath: '/photos',
          entityRef: claim().entityRef,
          phase: 'Bound',
          capacityBytes: GIB,
        },
        { name: 'b', claimName: 'scans', requestedBytes: 5 * GIB },
        { name: 'c', claimName: 'labels', cluster: 'run-1', unknown: true },
      ],
    });
    expect(screen.getAllByRole('link').map(link => link.textContent)).toEqual([
      'photos',
    ]);
    expect(screen.getByRole('row', { name: /photos/ })).toHaveTextContent(
      '/photosBound1 GiB',
    );
    expect(screen.getByRole('row', { name: /scans/ })).toHaveTextContent(
      /Not created yet.*5 GiB requested/,
    );
    expect(screen.getByRole('row', { name: /labels/ })).toHaveTextContent(
      /^labelsOn run-1Unknown/,
    );
  });
});

describe("a component's Storage tab", () => {
  it('shows the workload whose failure is why there is no claim', async () => {
    backend.list('volumes');
    backend.list('workloads', workload(failing));
    renderForEntity(<StorageTab />, component);
    expect(
      await screen.findByRole('row', { name: /archive/ }),
    ).toHaveTextContent('The image could not be built.');
  });
});
