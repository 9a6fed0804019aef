import { mockServices } from '@backstage/backend-test-utils';
import { waitFor } from '@berth/sandbox';
import { HttpResponse } from 'msw';
import { eventually } from '../../__testUtils__/eventually';
import { csiVolume, mockNomad } from '../../__testUtils__/mockNomad';
import { csiVolumes } from '../collections/csiVolumes';
import { connectToNomad, NomadClient } from '../NomadClient';
import { Collection } from './Collection';

const nomad = mockNomad();
const many = Array.from({ length: 1000 }, (_, index) => csiVolume(`v${index}`));
const isWholeList = url =>
  url.pathname === '/v1/volumes' && !url.searchParams.has('filter');
const forbidden = () => new HttpResponse('Permission denied', { status: 403 });

describe('a long list', () => {
  let stopping;
  let running;
  let volumes;
  const find = id => volumes.entries().find(({ item }) => item.id === id);

  beforeEach(async () => {
    nomad.pageSize = 2500;
    nomad.set('csi', many);
    const connection = connectToNomad({
      name: 'prod',
      endpoint: { url: nomad.config.address },
      timeoutMilliseconds: 30_000,
    });
    // Only the volume that a test adds has a detail to read.
    const toItem = stub => ({
      ...csiVolumes.toItem(stub),
      ...(stub.ID !== 'new' && { version: undefined }),
    });
    volumes = new Collection(
      { ...csiVolumes, toItem },
      {
        client: new NomadClient(connection, 'west'),
        refreshInterval: 100,
        logger: mockServices.logger.mock(),
      },
    );
    stopping = new AbortController();
    running = volumes.run({
      signal: stopping.signal,
      targets: () => ['team-a'],
      onChange() {},
    });
    await waitFor('the first reading', () => volumes.health.current);
    nomad.reads = [];
  });
  afterEach(() => {
    stopping.abort();
    return running;
  });

  it('stays current without being read again while its index stands still', async () => {
    const before = find('v0').observedAt;
    nomad.watches = [];
    await eventually(() => expect(nomad.watches.length).toBeGreaterThan(2));

    expect(find('v0').observedAt > before).toBe(true);
    expect(nomad.reads.filter(isWholeList)).toEqual([]);
  });

  it('is read again on a refresh', async () => {
    nomad.set('csi', [csiVolume('v0', { NodesHealthy: 0 }), ...many.slice(1)], {
      moveIndex: false,
    });
    volumes.refresh();
    await eventually(() => expect(find('v0').item.nodesHealthy).toBe(0));
  });

  it('goes stale, and proves nothing, when the token loses its right', async () => {
    nomad.fault = url =>
      (url.pathname.startsWith('/v1/volume/') && forbidden()) || undefined;
    await eventually(() => expect(find('v0').stale).toBe(true));

    expect(volumes.entries()).toHaveLength(1000);
    expect(volumes.proven()).toEqual([]);
  });

  it('shows the write that moved its index first, and a removal only after the whole list', async () => {
    const listedAt = find('v1').observedAt;
    await eventually(() => expect(find('v1').observedAt).not.toBe(listedAt));
    let release;
    const released = new Promise(resolve => (release = resolve));
    nomad.fault = url => (isWholeList(url) ? released : undefined);
    nomad.set('csi', [csiVolume('new', { ModifyIndex: 3 }), ...many.slice(1)]);

    await eventually(() => expect(find('new')?.detail).toBeDefined());
    expect(find('v0').observedAt > listedAt).toBe(true);
    release();
    await eventually(() => expect(find('v0')).toBeUndefined());
  });

  it('falls back on the whole list where the filter is refused', async () => {
    nomad.fault = url =>
      url.searchParams.has('filter')
        ? new HttpResponse('bad filter', { status: 400 })
        : undefined;
    nomad.set('csi', [csiVolume('new', { ModifyIndex: 3 }), ...many]);

    await eventually(() => expect(find('new')).toBeDefined());
    expect(volumes.health.current).toBe(true);
  });
});
