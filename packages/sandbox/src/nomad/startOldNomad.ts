import { ApiClient } from '../ApiClient';
import { Cloud } from '../csi/Cloud';
import { withinSandbox } from '../process/withinSandbox';
import { oldestProgram } from '../programs';
import { bootstrapAcl } from './bootstrapAcl';
import { createDeployedToken } from './createNomadToken';
import { launchAgent } from './launchAgent';
import { CsiPluginSettings, launchCsiPlugin } from './launchCsiPlugin';
import { runCsiPlugin } from './runCsiPlugin';

/**
 * Starts a server and a client of the release in environment.oldest.yml, with the namespace `team-a`,
 * the plugin `cinder-prod1`, the static host volume `archive`, and tokens from deploy/nomad.
 */
export function startOldNomad(plugin?: CsiPluginSettings) {
  return withinSandbox(async run => {
    const place = { region: 'old', datacenter: 'prod1' } as const;
    const program = oldestProgram('nomad');
    const file = launchCsiPlugin({ run, path: run.dir }, 'prod1', plugin);
    const { address, rpcAddress } = await launchAgent(
      run,
      { ...place, name: 'old', server: {} },
      program,
    );
    const token = await bootstrapAcl(new ApiClient({ address }));
    const admin = new ApiClient({ address, token });
    const client = {
      server: rpcAddress,
      nodeClass: 'static',
      nodePool: 'default',
      cpuMhz: 4000,
      memoryMb: 4096,
      hostVolumes: ['archive'],
    };
    await launchAgent(run, { ...place, name: 'prod1-1', client }, program);
    for (const Name of ['team-a', 'platform']) {
      const Meta = { owner: Name };
      await admin.request('POST', `/v1/namespace/${Name}`, { Name, Meta });
    }
    await runCsiPlugin(admin, run.dir, { ...place, plugin: 'cinder-prod1' });
    return {
      address,
      admin,
      cloud: new Cloud(file),
      readToken: await createDeployedToken(admin, ['berth-read']),
      writeToken: await createDeployedToken(admin, ['berth-write']),
      stop: () => run.stop(),
    };
  });
}
