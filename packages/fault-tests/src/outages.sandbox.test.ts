import { Baseline } from './__testUtils__/Baseline';
import { eventually } from './__testUtils__/eventually';
import { Portal } from './__testUtils__/Portal';
import { KINDS, startClusters } from './__testUtils__/startClusters';
import { BRISK } from './__testUtils__/timing';

jest.setTimeout(240_000);

let clusters;
let portal;
beforeAll(async () => {
  clusters = await startClusters();
  portal = await Portal.start({
    berth: {
      nomad: [clusters.nomad.config()],
      kubernetes: [clusters.kubernetes.config()],
      timing: BRISK,
    },
  });
});

const onBoth = step => Promise.all(KINDS.map(kind => step(clusters[kind])));

async function restart(cluster) {
  cluster.server.resume();
  await cluster.ready();
}

it('serves the last good data, marked stale, while Nomad and the API server are stopped, and goes on when they return', () =>
  onBoth(async cluster => {
    const baseline = await Baseline.take(portal, cluster);
    await cluster.server.halt();
    await baseline.expectStale({
      state: 'unreachable',
      lastGoodRead: expect.any(String),
    });
    await restart(cluster);
    await baseline.expectRecovery();
  }));

it('keeps the entities of a cluster that is down when the portal restarts, and says that it has not read it', async () => {
  const baselines = await onBoth(cluster => Baseline.take(portal, cluster));
  await portal.halt('SIGTERM');
  // Changes that no portal sees happen.
  const changes = await onBoth(async cluster => {
    const [gone] = cluster.volumeIds;
    await cluster.removeVolume(gone);
    const added = [await cluster.addVolume()];
    await cluster.server.halt();
    return { added, removed: [gone] };
  });
  await portal.resume();

  await onBoth(async cluster => {
    const { name } = cluster;
    const index = KINDS.indexOf(name);
    const status = await eventually(async () => {
      const now = await portal.status(name);
      expect(now.state).toBe('unreachable');
      return now;
    });
    expect(status.lastGoodRead).toBeUndefined();
    expect(await portal.volumes({ cluster: name })).toEqual([]);
    expect(await portal.berth.pollInventory({ cluster: name })).toMatchObject({
      items: [],
      removed: [],
    });
    expect(await portal.entities(name)).toEqual(baselines[index].entities);

    await restart(cluster);
    await baselines[index].expectRecovery(changes[index]);
  });
});
