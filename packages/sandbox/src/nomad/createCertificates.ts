import { join } from 'node:path';
import { Run } from '../process/Run';

/** Makes a server's and a client's certificate with Nomad's own `tls` command. */
export async function createCertificates(
  run: Run,
  region: string,
  existingCaFile?: string,
) {
  const tls = (...args: string[]) =>
    run.complete({
      name: 'nomad-tls',
      command: 'nomad',
      args: ['tls', ...args],
    });
  if (!existingCaFile) {
    await tls('ca', 'create');
  }
  const caFile = existingCaFile ?? join(run.dir, 'nomad-agent-ca.pem');
  const issue = async (role: 'server' | 'cli') => {
    await tls(
      'cert',
      'create',
      `-${role}`,
      `-region=${region}`,
      `-ca=${caFile}`,
      `-key=${caFile.replace(/\.pem$/, '-key.pem')}`,
    );
    const base = join(run.dir, `${region}-${role}-nomad`);
    return { caFile, certFile: `${base}.pem`, keyFile: `${base}-key.pem` };
  };
  return { server: await issue('server'), client: await issue('cli') };
}
