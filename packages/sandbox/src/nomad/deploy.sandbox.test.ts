import { readFileSync } from 'node:fs';
import { nomadClient } from '../clients';
import { readConnection } from '../readConnection';

const { readTokenFile } = readConnection().nomad;
const reader = nomadClient(readFileSync(readTokenFile, 'utf8'));

describe('the berth-read policy', () => {
  // Nomad answers a token that is too weak with 200 and an empty list.
  it.each([
    ['/v1/volumes?type=csi&namespace=*', { ID: 'orders-data' }],
    ['/v1/volumes?type=host&namespace=*', { Name: 'search-index' }],
    ['/v1/plugins?type=csi', { ID: 'cinder-prod4' }],
    ['/v1/namespaces', { Meta: { owner: 'group:default/team-b' } }],
    ['/v1/nodes', { NodeClass: 'dynamic' }],
    ['/v1/node/pools', { Name: 'dynamic-workers' }],
    ['/v1/jobs?namespace=*', { ID: 'autoscaler' }],
    ['/v1/allocations?namespace=*', { JobID: 'image-resizer' }],
  ])('shows what is in %s', async (path, item) => {
    expect(await reader.request('GET', path)).toContainEqual(
      expect.objectContaining(item),
    );
  });

  const volume = { ID: 'probe', Namespace: 'team-a', PluginID: 'cinder-prod1' };
  it.each([
    ['PUT', '/v1/volume/csi/probe/create', { Volumes: [volume] }],
    ['DELETE', '/v1/volume/csi/probe', undefined],
    ['PUT', '/v1/volume/host/create', { Volume: { Name: 'probe' } }],
    ['DELETE', '/v1/job/probe', undefined],
    ['POST', '/v1/namespace/probe', { Name: 'probe' }],
    ['POST', '/v1/node/pool/probe', { Name: 'probe' }],
    ['GET', '/v1/var/probe', undefined],
  ])('refuses %s %s', async (method, path, body) => {
    const reply = await reader.send(method, `${path}?namespace=team-a`, body);
    expect(reply.status).toBe(403);
  });
});
