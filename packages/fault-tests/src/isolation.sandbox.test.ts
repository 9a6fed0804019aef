import { nomadClient, readConnection } from '@berth/sandbox';
import { eventually } from './__testUtils__/eventually';
import { FaultProxy } from './__testUtils__/FaultProxy';
import { Portal } from './__testUtils__/Portal';
import {
  sandboxKubernetes,
  sandboxNomad,
} from './__testUtils__/sandboxClusters';
import { PATIENT } from './__testUtils__/timing';
import { unique } from './__testUtils__/unique';

jest.setTimeout(240_000);

const id = unique('isolated');
afterAll(() =>
  nomadClient().send('DELETE', `/v1/volume/csi/${id}/delete?namespace=team-a`),
);

// No request to a silent cluster ends during the test, so whatever waited for one would never arrive.
it('starts, reads, writes and fills the catalog while other clusters never answer', async () => {
  const silent = await FaultProxy.start(readConnection().nomad);
  silent.hang();
  const portal = await Portal.start({
    berth: {
      nomad: [
        sandboxNomad({ name: 'silent-nomad', address: silent.address }),
        sandboxNomad(),
      ],
      kubernetes: [
        sandboxKubernetes({ name: 'silent-k8s', url: silent.address }),
        sandboxKubernetes(),
      ],
      timing: PATIENT,
    },
  });
  const create = cluster =>
    portal.berth.runOperation('berth:nomad:volume:create', {
      input: {
        cluster,
        namespace: 'team-a',
        id,
        owner: 'team-a',
        plugin: 'cinder-prod1',
        size: '1Gi',
      },
    });

  // This one ends with the portal.
  create('silent-nomad').catch(() => {});
  expect(await create('demo-nomad')).toMatchObject({ changed: true });
  for (const [cluster, volume] of [
    ['demo-nomad', id],
    ['demo-k8s', 'orders-replica'],
  ]) {
    await eventually(async () => {
      expect(await portal.volumes({ cluster, search: volume })).toMatchObject([
        { stale: false },
      ]);
      expect(await portal.entities(cluster)).toContainEqual(
        expect.objectContaining({ id: volume }),
      );
    });
  }
  for (const cluster of ['silent-nomad', 'silent-k8s']) {
    expect(await portal.status(cluster)).toMatchObject({
      state: 'not-read-yet',
    });
  }
});
