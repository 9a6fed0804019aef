import { randomUUID } from 'node:crypto';
import { ApiClient, Cloud, Connection } from '@berth/sandbox';

const PLUGIN = 'cinder-prod1';
const BATCH = 50;
const BATCHES_AT_ONCE = 4;

interface Disk {
  id: string;
  name: string;
}

/** The CSI volumes of the real Nomad, each registered with a disk of its own. */
export class Fleet {
  private readonly admin: ApiClient;
  private readonly cloud: Cloud;
  private made = 0;

  constructor(nomad: Connection['nomad']) {
    this.admin = new ApiClient(nomad);
    this.cloud = new Cloud(nomad.clouds[PLUGIN]);
  }

  async size(): Promise<number> {
    const path = '/v1/volumes?type=csi&namespace=*';
    return (await this.admin.request<unknown[]>('GET', path)).length;
  }

  async growTo(size: number): Promise<void> {
    const disks = this.newDisks(size - (await this.size()));
    const { volumes: earlier } = this.cloud.read();
    // The stand-in plugin reads its whole file for each volume, so it is shown few at a time.
    for (let at = 0; at < disks.length; at += BATCH * BATCHES_AT_ONCE) {
      const some = disks.slice(at, at + BATCH * BATCHES_AT_ONCE);
      this.cloud.update(state => Object.assign(state, { volumes: {} }));
      this.store(some);
      await Promise.all(
        Array.from({ length: Math.ceil(some.length / BATCH) }, (_, batch) =>
          this.register(some.slice(batch * BATCH, (batch + 1) * BATCH)),
        ),
      );
    }
    this.cloud.update(state => Object.assign(state, { volumes: earlier }));
    this.store(disks);
  }

  /** Disks in the storage that Nomad does not know yet. */
  spareDisks(count: number): Disk[] {
    const disks = this.newDisks(count);
    this.store(disks);
    return disks;
  }

  /** Each volume's id is its disk's name. */
  async register(disks: Disk[]): Promise<void> {
    await this.admin.request('PUT', `/v1/volume/csi/${disks[0].name}`, {
      Volumes: disks.map(({ id, name }, index) => ({
        ID: name,
        Name: name,
        Namespace: index % 2 ? 'team-b' : 'team-a',
        ExternalID: id,
        PluginID: PLUGIN,
        RequestedCapabilities: [
          { AccessMode: 'single-node-writer', AttachmentMode: 'file-system' },
        ],
        MountOptions: { FSType: 'ext4' },
      })),
    });
  }

  private newDisks(count: number): Disk[] {
    return Array.from({ length: count }, () => ({
      id: randomUUID(),
      name: `service-data-${++this.made}`,
    }));
  }

  private store(disks: Disk[]): void {
    this.cloud.update(({ volumes }) => {
      for (const disk of disks) {
        volumes[disk.id] = { ...disk, sizeBytes: 2 ** 30, attachedTo: [] };
      }
    });
  }
}
