import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { Run } from '../process/Run';
import { agentConfig, AgentSettings } from './agentConfig';

/** Starts a Nomad agent on free ports, without waiting for it. */
export async function launchAgent(
  run: Run,
  settings: AgentSettings,
  command = 'nomad',
) {
  const dir = join(run.dir, settings.name);
  const ports = {
    http: await freePort(),
    rpc: await freePort(),
    serf: await freePort(),
  };
  for (const volume of settings.client?.hostVolumes ?? []) {
    mkdirSync(join(dir, 'static', volume), { recursive: true });
  }
  const configFile = `${dir}.json`;
  const config = agentConfig(settings, { dir, ports });
  writeFileSync(configFile, JSON.stringify(config, undefined, 2), {
    mode: 0o600,
  });
  const server = run.serve({
    name: `nomad-${settings.name}`,
    command,
    args: ['agent', '-config', configFile],
  });
  return {
    server,
    dataDir: dir,
    address: `${settings.tls ? 'https' : 'http'}://127.0.0.1:${ports.http}`,
    rpcAddress: `127.0.0.1:${ports.rpc}`,
    serfAddress: `127.0.0.1:${ports.serf}`,
  };
}
