import { readFileSync } from 'node:fs';
import { createNomadToken, repoPath, startNomadAgent } from '@berth/sandbox';
import { eventually } from './eventually';
import { stopAfterAll } from './stopAfterAll';
import { unique } from './unique';

export const READ_POLICY = readFileSync(
  repoPath('deploy/nomad/berth-read.policy.hcl'),
  'utf8',
);

// With no client it never runs. It makes its plugin known, which is all that a registration needs.
const JOB = `job "storage" {
  namespace = "shop"
  group "plugin" {
    task "plugin" {
      driver = "docker"
      config {
        image = "plugin"
        mount {
          type   = "volume"
          source = "cache"
          target = "/cache"
        }
      }
      csi_plugin {
        id   = "disks"
        type = "node"
      }
    }
  }
}`;

/** A Nomad server of the test's own, with three CSI volumes, their plugin and a Docker volume. */
export async function startNomadCluster(options = { region: 'west' }) {
  const agent = await stopAfterAll(startNomadAgent(options));
  const { admin } = agent;
  // A further region gets its namespaces and tokens from the first.
  if (!options.join) {
    await admin.request('POST', '/v1/namespace/shop', {
      Name: 'shop',
      Meta: { owner: 'group:default/shop' },
    });
  }
  const Job = await admin.request('POST', '/v1/jobs/parse', { JobHCL: JOB });
  await eventually(() => admin.request('POST', '/v1/jobs', { Job }));

  const pathOf = (id, namespace = 'shop') =>
    `/v1/volume/csi/${id}?namespace=${namespace}`;
  const cluster = {
    ...agent,
    name: 'nomad',
    kind: 'nomad',
    readToken: options.join
      ? undefined
      : (await createNomadToken(admin, READ_POLICY)).secret,
    /** Those that it should have, less the Docker volume. */
    volumeIds: new Set(),
    config: overrides => ({
      name: cluster.name,
      address: agent.address,
      token: cluster.readToken,
      ...overrides,
    }),
    ready: () => eventually(() => admin.request('GET', '/v1/jobs')),
    async addVolume(Namespace = 'shop') {
      const ID = unique('data');
      const volume = {
        ID,
        Name: ID,
        Namespace,
        PluginID: 'disks',
        ExternalID: `disk-${ID}`,
        RequestedCapabilities: [
          { AccessMode: 'single-node-writer', AttachmentMode: 'file-system' },
        ],
      };
      await admin.request('PUT', pathOf(ID, Namespace), { Volumes: [volume] });
      cluster.volumeIds.add(ID);
      return ID;
    },
    async removeVolume(id) {
      await admin.request('DELETE', pathOf(id));
      cluster.volumeIds.delete(id);
    },
  };
  await Promise.all([1, 2, 3].map(() => cluster.addVolume()));
  return cluster;
}
