import { Baseline } from './__testUtils__/Baseline';
import { eventually } from './__testUtils__/eventually';
import { FaultProxy } from './__testUtils__/FaultProxy';
import { Portal } from './__testUtils__/Portal';
import { KINDS, startClusters } from './__testUtils__/startClusters';
import { BRISK } from './__testUtils__/timing';

jest.setTimeout(300_000);

it('loses no entity and misses no change while only one of two replicas hears from the clusters', async () => {
  const clusters = await startClusters();
  const { nomad, kubernetes } = clusters;
  const onBoth = step => Promise.all(KINDS.map(kind => step(clusters[kind])));
  const proxies = await onBoth(cluster => FaultProxy.start(cluster));
  // It starts first, and so has the turn at the catalog.
  const behind = await Portal.start({
    berth: {
      nomad: [nomad.config({ address: proxies[0].address })],
      kubernetes: [kubernetes.config({ url: proxies[1].address })],
      // For so long it takes a silent connection for a cluster in which nothing happens.
      timing: { refreshInterval: '4s', requestTimeout: '3s' },
    },
  });
  const ahead = await Portal.start({
    postgres: behind.postgres,
    berth: {
      nomad: [nomad.config()],
      kubernetes: [kubernetes.config()],
      timing: BRISK,
    },
  });
  async function changeUnheard() {
    const baselines = await onBoth(cluster => Baseline.take(behind, cluster));
    proxies.forEach(proxy => proxy.hang());
    return Promise.all(
      baselines.map(baseline => baseline.expectRecovery({ portal: ahead })),
    );
  }

  // The change arrives only if the replica that is cut off gives up its turn.
  await changeUnheard();
  proxies.forEach(proxy => proxy.mend());

  // Now it takes over before it knows that it is cut off, and finds entities that it has not heard of.
  const baselines = await changeUnheard();
  await ahead.halt('SIGTERM');
  await onBoth(({ name }) =>
    eventually(async () =>
      expect(await behind.status(name)).toMatchObject({ state: 'unreachable' }),
    ),
  );
  proxies.forEach(proxy => proxy.mend());
  await Promise.all(
    baselines.map(baseline => baseline.expectRecovery({ portal: behind })),
  );
});
