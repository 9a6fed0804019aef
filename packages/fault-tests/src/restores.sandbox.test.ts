import { cpSync, renameSync, rmSync } from 'node:fs';
import { Baseline } from './__testUtils__/Baseline';
import { Portal } from './__testUtils__/Portal';
import { KINDS, startClusters } from './__testUtils__/startClusters';
import { PATIENT } from './__testUtils__/timing';

jest.setTimeout(240_000);

const stores = {
  nomad: ({ admin, server, dataDir }) => ({
    servers: [server],
    dataDir,
    index: async () =>
      Math.max(
        ...(await admin.request('GET', '/v1/volumes?type=csi&namespace=*')).map(
          volume => volume.ModifyIndex,
        ),
      ),
  }),
  kubernetes: ({ admin, server, etcd }) => ({
    servers: [server, etcd.server],
    dataDir: etcd.dataDir,
    index: async () =>
      Number(
        (await admin.request('GET', '/api/v1/persistentvolumeclaims')).metadata
          .resourceVersion,
      ),
  }),
};

let clusters;
let portal;
beforeAll(async () => {
  clusters = await startClusters();
  for (const kind of KINDS) {
    const { dataDir } = stores[kind](clusters[kind]);
    // As a snapshot of the disk would be: both recover from their logs.
    cpSync(dataDir, `${dataDir}.backup`, { recursive: true });
  }
  portal = await Portal.start({
    berth: {
      nomad: [clusters.nomad.config()],
      kubernetes: [clusters.kubernetes.config()],
      timing: PATIENT,
    },
  });
});

it.concurrent.each(KINDS)(
  'follows %s after a restore from a backup, though its index has gone backwards',
  async kind => {
    const cluster = clusters[kind];
    const { servers, dataDir, index } = stores[kind](cluster);
    const [revived] = cluster.volumeIds;
    await cluster.removeVolume(revived);
    for (let change = 0; change < 50; change++) {
      await cluster.removeVolume(await cluster.addVolume());
    }
    const lost = await cluster.addVolume();
    const baseline = await Baseline.take(portal, cluster);
    const highest = await index();

    await Promise.all(servers.map(server => server.halt()));
    rmSync(dataDir, { recursive: true });
    renameSync(`${dataDir}.backup`, dataDir);
    cluster.volumeIds.add(revived).delete(lost);
    servers.forEach(server => server.resume());
    await cluster.ready();

    // Once Berth has the restored state, only a watch can tell it of the next change.
    await Baseline.take(portal, cluster);
    await baseline.expectRecovery({ added: [revived], removed: [lost] });
    expect(await index()).toBeLessThan(highest);
  },
);
