import { Baseline } from './__testUtils__/Baseline';
import { eventually } from './__testUtils__/eventually';
import { Portal } from './__testUtils__/Portal';
import { startNomadCluster } from './__testUtils__/startNomadCluster';
import { BRISK } from './__testUtils__/timing';

jest.setTimeout(240_000);

it('keeps a federated region that is down, also over a restart of the portal, and goes on with the other, all over mTLS', async () => {
  const west = await startNomadCluster({ region: 'west', tls: true });
  const north = await startNomadCluster({ region: 'north', join: west });
  const tls = { ...west.tls, serverName: 'server.west.nomad' };
  const portal = await Portal.start({
    berth: { nomad: [west.config({ tls })], timing: BRISK },
  });
  await Baseline.take(portal, west);
  const baseline = await Baseline.take(portal, north);
  const regionsAre = ofNorth => ({
    state: 'degraded',
    regions: expect.arrayContaining([
      expect.objectContaining({ name: 'west', state: 'ok' }),
      expect.objectContaining({ name: 'north', ...ofNorth }),
    ]),
  });
  const added = [];
  async function expectWestToGoOn() {
    const id = await west.addVolume();
    added.push(id);
    await eventually(async () =>
      expect(await portal.entities('nomad')).toContainEqual(
        expect.objectContaining({ id }),
      ),
    );
  }

  await north.server.halt();
  await baseline.expectStale(
    regionsAre({ lastGoodRead: expect.any(String) }),
    ({ region }) => region === 'north',
  );
  await expectWestToGoOn();

  await portal.halt('SIGTERM');
  await portal.resume();
  await expectWestToGoOn();
  expect(await portal.entities('nomad')).toEqual(
    expect.arrayContaining(baseline.entities),
  );

  north.server.resume();
  await north.ready();
  await eventually(() =>
    west.admin.request('PUT', `/v1/agent/join?address=${north.serfAddress}`),
  );
  await baseline.expectRecovery({ added });
});
