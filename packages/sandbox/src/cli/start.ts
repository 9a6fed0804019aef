// The part of scripts/start that runs once the tools and packages are there.
import { ConflictError } from '@backstage/errors';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { sandboxDir } from '../locations';
import { buildApp } from '../portal/buildApp';
import { listenConfig, portalAddress } from '../portal/portalConfig';
import { startPortal } from '../portal/startPortal';
import { isPortFree } from '../process/freePort';
import { startDemo } from '../startDemo';
import { SandboxOptions, startSandbox } from '../startSandbox';
import { parseStartOptions, START_USAGE } from './parseStartOptions';
import { runCommand } from './runCommand';

async function startOnOwnClusters(options: SandboxOptions, configFile: string) {
  const { directory, port, report } = options;
  await buildApp(directory.run, report);
  report('Starting the portal');
  await startPortal({
    run: directory.run,
    address: portalAddress(port),
    configFiles: [
      directory.write('app-config.yaml', stringify(listenConfig(port))),
      configFile,
    ],
    onSandbox: false,
  });
  // scripts/token finds the portal here.
  directory.write(
    'connection.json',
    JSON.stringify({ portal: portalAddress(port) }),
  );
}

runCommand(async ({ claim, report }) => {
  const { help, sandboxOnly, only, openstack, configFile, port } =
    parseStartOptions(process.argv.slice(2), process.env);
  if (help) {
    console.log(START_USAGE);
    return 0;
  }
  // Claiming comes first: it ends a killed run's portal, which holds the port.
  const directory = await claim(sandboxDir());
  if (!sandboxOnly && !(await isPortFree(port))) {
    throw new ConflictError(
      `Port ${port} is in use; stop what listens there, or set BERTH_PORT to another port.`,
    );
  }

  const options = { directory, port, only, openstack, report };
  const start = async () => {
    if (configFile) {
      return startOnOwnClusters(options, configFile);
    }
    report('Starting the sandbox');
    return sandboxOnly
      ? (await startSandbox(options)).seeded
      : startDemo(options);
  };
  await Promise.race([start(), directory.run.failure]);

  report(
    sandboxOnly
      ? 'The sandbox is ready'
      : `Berth is ready at ${portalAddress(port)}`,
  );
  console.log();
  if (!configFile) {
    console.log(`Cluster access: ${join(directory.path, 'connection.json')}`);
  }
  console.log(`Logs: ${directory.run.logDir}\nCtrl-C stops everything.`);
  return directory.run.failure;
});
