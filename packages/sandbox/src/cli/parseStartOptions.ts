import { InputError } from '@backstage/errors';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';

export const START_USAGE = `Usage: scripts/start [options]

  --sandbox-only             Start the clusters without the portal
  --only nomad|kubernetes    Leave the other cluster out
  --openstack                Also start Keystone, Cinder and Nova, from Debian 12's packages
  --config FILE              Run the portal on your own clusters, without the sandbox

BERTH_PORT (7007) is the portal's port, BERTH_SANDBOX_DIR (.sandbox) holds tokens and logs.`;

interface StartOptions {
  help: boolean;
  sandboxOnly: boolean;
  only?: 'nomad' | 'kubernetes';
  openstack: boolean;
  configFile?: string;
  port: number;
}

export function parseStartOptions(
  args: string[],
  env: NodeJS.ProcessEnv,
): StartOptions {
  const { values } = parseArgs({
    args,
    options: {
      help: { type: 'boolean', short: 'h', default: false },
      'sandbox-only': { type: 'boolean', default: false },
      only: { type: 'string' },
      openstack: { type: 'boolean', default: false },
      config: { type: 'string' },
    },
  });
  const { help, only, openstack, config, 'sandbox-only': sandboxOnly } = values;
  if (only !== undefined && only !== 'nomad' && only !== 'kubernetes') {
    throw new InputError('--only takes nomad or kubernetes.');
  }
  if (config !== undefined && (only || sandboxOnly || openstack)) {
    throw new InputError(
      '--config runs without the sandbox, so leave out --only, --openstack and --sandbox-only.',
    );
  }
  const configFile = config === undefined ? undefined : resolve(config);
  const port = Number(
    (configFile && portIn(configFile)) || env.BERTH_PORT || 7007,
  );
  if (!Number.isInteger(port) || port < 1 || port > 65535) {
    throw new InputError(
      'The port (BERTH_PORT or backend.listen.port) must be a number from 1 to 65535.',
    );
  }
  return { help, sandboxOnly, only, openstack, configFile, port };
}

function portIn(file: string): string | number | undefined {
  let config: { backend?: { listen?: string | { port?: string | number } } };
  try {
    config = parse(readFileSync(file, 'utf8'));
  } catch {
    // The parser's message would quote the file, which may hold tokens.
    throw new InputError(`${file} is not a readable YAML file.`);
  }
  const listen = config?.backend?.listen;
  return typeof listen === 'object'
    ? listen?.port
    : listen?.toString().split(':').pop();
}
