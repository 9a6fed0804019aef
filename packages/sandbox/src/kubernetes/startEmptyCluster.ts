import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { repoPath, seedPath } from '../locations';
import { withinSandbox } from '../process/withinSandbox';
import { ClusterOptions, directoryOf } from './launchApiServer';
import { clusterStandIns, runStandIns } from './standIns/runStandIns';
import { startControlPlane } from './startControlPlane';

/** Starts one more control plane, with the sandbox's nodes, storage classes and stand-ins, and nothing of Berth's. */
export function startEmptyCluster(options: ClusterOptions = {}) {
  return withinSandbox(async run => {
    const { url, caFile, kubeconfig, admin } = await startControlPlane(
      directoryOf(run),
      options,
    );
    const env = {
      PATH: process.env.PATH,
      KUBECONFIG: kubeconfig,
      KUBECACHEDIR: join(run.dir, 'kubectl'),
    };
    /** Runs commands as the administrator, in the repository's root, and gives what they print. */
    const shell = async (commands: string, ...args: string[]) => {
      const words = ['-ec', commands, 'sh', ...args];
      const cwd = repoPath('.');
      return (await promisify(execFile)('sh', words, { env, cwd })).stdout;
    };
    await shell(
      'kubectl create -f "$1/nodes.yaml" -f "$1/storage-classes.yaml"',
      seedPath('kubernetes/cluster'),
    );
    runStandIns(admin, run, clusterStandIns);
    return {
      url,
      caFile,
      kubeconfig,
      run,
      admin,
      shell,
      stop: () => run.stop(),
    };
  });
}
