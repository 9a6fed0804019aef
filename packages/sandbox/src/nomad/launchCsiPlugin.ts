import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CloudState } from '../csi/Cloud';
import { fromSource, repoPath } from '../locations';
import { Run } from '../process/Run';

export interface CsiPluginSettings {
  /** By default, `cinder`. */
  driver?: 'cinder' | 'nfs';
  /** What the cloud calls the node. */
  serverId?: string;
  /** The node's topology. By default, Cinder's one zone. */
  segments?: Record<string, string>;
}

export function csiSocket(runDir: string, datacenter: string): string {
  return join(runDir, `cinder-${datacenter}.sock`);
}

/** Starts a datacenter's CSI stand-in and returns the path of its state file. */
export function launchCsiPlugin(
  { run, path }: { run: Run; path: string },
  datacenter: string,
  settings: CsiPluginSettings = {},
): string {
  const empty: CloudState = { volumes: {}, snapshots: {} };
  const cloudFile = join(path, `clouds/${datacenter}.json`);
  mkdirSync(dirname(cloudFile), { recursive: true, mode: 0o700 });
  writeFileSync(cloudFile, JSON.stringify(empty));
  run.serve({
    name: `cinder-${datacenter}`,
    command: process.execPath,
    args: fromSource(repoPath('packages/sandbox/src/csi/main.ts')),
    env: {
      CLOUD_FILE: cloudFile,
      CSI_ENDPOINT: `unix://${csiSocket(run.dir, datacenter)}`,
      SERVER_ID: settings.serverId ?? `server-${datacenter}`,
      DRIVER: settings.driver,
      SEGMENTS: JSON.stringify(settings.segments),
    },
  });
  return cloudFile;
}
