import { ApiClient, launchAgent, waitFor, withinSandbox } from '@berth/sandbox';

/** A Nomad with ACLs off, for one test. It has a client in `dc1` for each of `nodes`, named by its key. */
export async function startOpenNomad(fixtures, nodes) {
  return withinSandbox(async run => {
    fixtures.afterTest(() => run.stop());
    const place = { region: 'open', datacenter: 'dc1', acl: false };
    const { address, rpcAddress } = await launchAgent(run, {
      ...place,
      name: 'open',
      server: {},
    });
    const admin = new ApiClient({ address });
    await waitFor('a leader', () => admin.request('GET', '/v1/nodes'));
    for (const [name, node] of Object.entries(nodes)) {
      const client = {
        server: rpcAddress,
        nodeClass: 'static',
        nodePool: 'default',
        cpuMhz: 2000,
        memoryMb: 2048,
        ...node,
      };
      await launchAgent(run, { ...place, name, client });
    }
    await waitFor('the clients', async () => {
      const listed = await admin.request('GET', '/v1/nodes');
      const ready = listed.filter(({ Status }) => Status === 'ready');
      return ready.length === Object.keys(nodes).length;
    });
    return { address, admin, env: { NOMAD_ADDR: address, NOMAD_TOKEN: '' } };
  });
}
