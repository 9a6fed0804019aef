import { toError } from '@backstage/errors';
import { constants } from 'node:os';
import { SandboxDirectory } from '../SandboxDirectory';

export interface CommandContext {
  /** Claims a directory, which is released however the command ends. */
  claim(dir: string): Promise<SandboxDirectory>;
  /** Prints a line of progress with the time since the start. */
  report(progress: string): void;
}

/**
 * Runs a command until it returns its exit code, throws or is interrupted, and
 * then leaves nothing behind.
 */
export function runCommand(main: (context: CommandContext) => Promise<number>) {
  const claims: Promise<SandboxDirectory>[] = [];
  let ending = false;

  const end = async (code: number, message?: string) => {
    if (ending) {
      return;
    }
    ending = true;
    if (message) {
      console.error(message);
    }
    process.exitCode = code;
    for (const claim of claims) {
      const directory = await claim.catch(() => undefined);
      await directory?.release().catch(error => {
        console.error(toError(error).message);
        process.exitCode = 1;
      });
    }
    process.exit();
  };
  const fail = (error: unknown) => end(1, toError(error).message);

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => end(128 + constants.signals[signal], 'Stopping'));
  }
  process.on('uncaughtException', fail);
  // A closed terminal or pipe must not cut the clean-up short.
  process.stdout.on('error', () => {});
  process.stderr.on('error', () => {});

  main({
    claim(dir) {
      const claim = SandboxDirectory.claim(dir);
      claims.push(claim);
      return claim;
    },
    report(progress) {
      if (!ending) {
        const seconds = process.uptime().toFixed(0).padStart(3);
        console.log(`${seconds} s  ${progress}`);
      }
    },
  }).then(end, fail);
}
