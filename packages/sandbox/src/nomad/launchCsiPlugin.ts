import { join } from 'node:path';
import { CloudState } from '../csi/Cloud';
import { fromSource, repoPath } from '../locations';
import { SandboxDirectory } from '../SandboxDirectory';

export function csiSocket(runDir: string, datacenter: string): string {
  return join(runDir, `cinder-${datacenter}.sock`);
}

/** Starts a datacenter's CSI stand-in and returns the path of its state file. */
export function launchCsiPlugin(
  directory: SandboxDirectory,
  datacenter: string,
): string {
  const empty: CloudState = { volumes: {}, snapshots: {} };
  const cloudFile = directory.write(
    `clouds/${datacenter}.json`,
    JSON.stringify(empty),
  );
  directory.run.serve({
    name: `cinder-${datacenter}`,
    command: process.execPath,
    args: fromSource(repoPath('packages/sandbox/src/csi/main.ts')),
    env: {
      CLOUD_FILE: cloudFile,
      CSI_ENDPOINT: `unix://${csiSocket(directory.run.dir, datacenter)}`,
      SERVER_ID: `server-${datacenter}`,
    },
  });
  return cloudFile;
}
