import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readConnection } from './readConnection';

/** `input` is sent to standard input, for arguments such as `-f -`. */
export interface CommandLineOptions {
  input?: string;
}

async function run(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  options: CommandLineOptions = {},
): Promise<string> {
  const running = promisify(execFile)(command, args, {
    // Nothing else is passed on, so a user's own clusters stay out of reach.
    env: { PATH: process.env.PATH, ...env },
    maxBuffer: 64 * 2 ** 20,
  });
  running.child.stdin?.end(options.input);
  return (await running).stdout;
}

/** Runs `nomad` as the administrator. Returns its output; throws if it fails. */
export function nomadCli(args: string[], options?: CommandLineOptions) {
  const { address, token } = readConnection().nomad;
  const env = { NOMAD_ADDR: address, NOMAD_TOKEN: token };
  return run('nomad', args, env, options);
}

/** Runs `kubectl` as the administrator. Returns its output; throws if it fails. */
export function kubectl(args: string[], options?: CommandLineOptions) {
  const { kubernetes, runDir } = readConnection();
  const env = {
    KUBECONFIG: kubernetes.kubeconfig,
    KUBECACHEDIR: join(runDir, 'kubectl'),
  };
  return run('kubectl', args, env, options);
}
