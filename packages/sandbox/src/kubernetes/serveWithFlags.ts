import { basename } from 'node:path';
import { Run, Server } from '../process/Run';

/** Starts one of Kubernetes' programs, by its name on PATH or by its path. */
export function serveWithFlags(
  run: Run,
  command: string,
  flags: Record<string, string | number>,
): Server {
  const args = Object.entries(flags).map(([key, value]) => `--${key}=${value}`);
  return run.serve({ name: basename(command), command, args });
}
