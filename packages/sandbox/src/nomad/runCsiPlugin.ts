import { join } from 'node:path';
import { ApiClient } from '../ApiClient';
import { waitFor } from '../waitFor';
import { csiSocket } from './launchCsiPlugin';
import { runSeedJob } from './runSeedJob';

/**
 * Registers a datacenter's cloud under a plugin id, and waits until that is healthy.
 * Returns the id of the job, which is in the namespace `platform`.
 */
export async function runCsiPlugin(
  nomad: ApiClient,
  runDir: string,
  options: {
    plugin: string;
    datacenter: 'prod1' | 'prod4';
    job?: string;
    type?: 'monolith' | 'node';
    /** By default, that of the datacenter's own stand-in. */
    socket?: string;
  },
): Promise<string> {
  const { plugin, datacenter, job = plugin, type = 'monolith' } = options;
  await runSeedJob(nomad, 'cinder', {
    job,
    plugin,
    datacenter,
    type,
    socket: options.socket ?? csiSocket(runDir, datacenter),
    data_dir: join(runDir, `${datacenter}-1`),
  });
  await waitFor(`the CSI plugin ${plugin} to be healthy`, async () => {
    const { ControllersHealthy, NodesHealthy } = await nomad.request<{
      ControllersHealthy: number;
      NodesHealthy: number;
    }>('GET', `/v1/plugin/csi/${plugin}`);
    return (type === 'node' || ControllersHealthy > 0) && NodesHealthy > 0;
  });
  return job;
}
