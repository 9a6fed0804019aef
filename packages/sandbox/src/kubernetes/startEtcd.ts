import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { Run } from '../process/Run';

/** Starts a one-member etcd, without waiting for it. */
export async function startEtcd(run: Run) {
  const dataDir = join(run.dir, 'etcd');
  const clientUrl = `http://127.0.0.1:${await freePort()}`;
  const peerUrl = `http://127.0.0.1:${await freePort()}`;
  const server = run.serve({
    name: 'etcd',
    command: 'etcd',
    args: [
      `--data-dir=${dataDir}`,
      `--listen-client-urls=${clientUrl}`,
      `--advertise-client-urls=${clientUrl}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
      // The data is thrown away at the end.
      '--unsafe-no-fsync',
    ],
    // Version 3.4 refuses to start on 64-bit Arm without this.
    env: {
      PATH: process.env.PATH,
      ...(process.arch === 'arm64' && { ETCD_UNSUPPORTED_ARCH: 'arm64' }),
    },
  });
  return { url: clientUrl, server, dataDir };
}
