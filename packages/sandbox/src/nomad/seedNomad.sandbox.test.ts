import { randomUUID } from 'node:crypto';
import { nomadClient } from '../clients';
import { nomadCli } from '../commandLines';
import { Cloud } from '../csi/Cloud';
import { readConnection } from '../readConnection';

jest.setTimeout(60_000);

const { canClaim, clouds } = readConnection().nomad;
const nomad = nomadClient();

describe('the seeded cluster', () => {
  (canClaim ? describe : describe.skip)('as root, which a claim needs', () => {
    it('has orders-db on its volume', async () => {
      const volume = await nomad.request(
        'GET',
        '/v1/volume/csi/orders-data?namespace=team-a',
      );
      expect(volume).toMatchObject({
        Schedulable: true,
        Capacity: 20 * 2 ** 30,
        Allocations: [{ JobID: 'orders-db', ClientStatus: 'running' }],
      });
      const { volumes } = new Cloud(clouds['cinder-prod1']).read();
      expect(volumes[volume.ExternalID].attachedTo).toEqual(['server-prod1']);
    });
  });

  it('creates, grows, snapshots and deletes a volume in the right cloud', async () => {
    const id = `probe-${randomUUID()}`;
    const cloud = new Cloud(clouds['cinder-prod4']);
    const inCloud = () =>
      Object.values(cloud.read().volumes).find(({ name }) => name === id);
    const create = (size: string) =>
      nomadCli(['volume', 'create', '-'], {
        input: `type = "csi"
          id = "${id}"
          name = "${id}"
          plugin_id = "cinder-prod4"
          capacity_min = "${size}"
          capability {
            access_mode = "single-node-writer"
            attachment_mode = "file-system"
          }`,
      });

    await create('1G');
    expect(inCloud()?.sizeBytes).toBe(2 ** 30);
    await create('3GiB');
    expect(inCloud()?.sizeBytes).toBe(3 * 2 ** 30);

    await nomadCli(['volume', 'snapshot', 'create', id, 'before']);
    const snapshot = Object.values(cloud.read().snapshots).find(
      ({ volumeId }) => volumeId === inCloud()?.id,
    );
    expect(snapshot).toMatchObject({ name: 'before' });

    await nomadCli([
      'volume',
      'snapshot',
      'delete',
      'cinder-prod4',
      snapshot.id,
    ]);
    await nomadCli(['volume', 'delete', id]);
    expect(inCloud()).toBeUndefined();
  });
});
