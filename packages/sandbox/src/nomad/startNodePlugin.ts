import { existsSync } from 'node:fs';
import { nomadClient } from '../clients';
import { Cloud } from '../csi/Cloud';
import { withinSandbox } from '../process/withinSandbox';
import { readConnection } from '../readConnection';
import { waitFor } from '../waitFor';
import {
  CsiPluginSettings,
  csiSocket,
  launchCsiPlugin,
} from './launchCsiPlugin';
import { runCsiPlugin } from './runCsiPlugin';

/** Runs the node half of one more CSI stand-in in the datacenter prod1. Its `cloud` only records the calls. */
export function startNodePlugin(plugin: string, settings: CsiPluginSettings) {
  return withinSandbox(async run => {
    const admin = nomadClient();
    const file = launchCsiPlugin({ run, path: run.dir }, 'prod1', settings);
    const socket = csiSocket(run.dir, 'prod1');
    await waitFor('the CSI stand-in', () => existsSync(socket));
    const job = await runCsiPlugin(admin, readConnection().runDir, {
      plugin,
      datacenter: 'prod1',
      type: 'node',
      socket,
    });
    return {
      cloud: new Cloud(file),
      async stop() {
        await admin.send(
          'DELETE',
          `/v1/job/${job}?namespace=platform&purge=true`,
        );
        await waitFor(`Nomad to forget ${plugin}`, async () => {
          const path = `/v1/plugin/csi/${plugin}`;
          await admin.send('DELETE', path);
          return (await admin.send('GET', path)).status === 404;
        });
        await run.stop();
      },
    };
  });
}
