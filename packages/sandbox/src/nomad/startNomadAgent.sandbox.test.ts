import { ApiClient } from '../ApiClient';
import { NomadAgent, startNomadAgent } from './startNomadAgent';

jest.setTimeout(120_000);

describe('startNomadAgent', () => {
  const agents: NomadAgent[] = [];
  afterAll(() => Promise.all(agents.map(agent => agent.stop())));

  it('federates two regions that require client certificates', async () => {
    const first = await startNomadAgent({ region: 'de-north', tls: true });
    agents.push(first);
    agents.push(await startNomadAgent({ region: 'de-south', join: first }));

    expect(await first.admin.request('GET', '/v1/regions')).toEqual([
      'de-north',
      'de-south',
    ]);
    const withoutCertificate = new ApiClient({
      address: first.address,
      tls: { caFile: first.tls!.caFile },
    });
    await expect(withoutCertificate.send('GET', '/v1/regions')).rejects.toThrow(
      /certificate required|other side closed|ECONNRESET/,
    );
  });
});
