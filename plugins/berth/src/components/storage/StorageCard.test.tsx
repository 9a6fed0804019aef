import { screen } from '@testing-library/react';
import { mockBackend } from '../../__testUtils__/mockBackend';
import {
  component,
  renderForEntity,
} from '../../__testUtils__/renderForEntity';
import { csiVolume, resource } from '../../__testUtils__/resources';
import { StorageCard } from './StorageCard';
import { StorageTab } from './StorageTab';

const backend = mockBackend();

describe('StorageCard', () => {
  it('shows the first volumes and counts the others', async () => {
    backend.list(
      'volumes',
      ...[...'abcdef'].map(id => csiVolume(resource(id))),
    );
    renderForEntity(<StorageCard />, component);
    expect(await screen.findByText('and 2 more')).toBeVisible();
    expect(screen.getAllByRole('link')).toHaveLength(4);
  });

  it('stays away from a component that has no volumes', async () => {
    backend.list('volumes');
    // The tab shares the card's request, and shows when it has been answered.
    renderForEntity(
      <>
        <StorageCard />
        <StorageTab />
      </>,
      component,
    );
    await screen.findByText(/No volumes/);
    expect(screen.queryByRole('region', { name: 'Storage' })).toBeNull();
  });
});
