import { Run, Server } from '../process/Run';

/** Starts one of Kubernetes' programs. */
export function serveWithFlags(
  run: Run,
  name: string,
  flags: Record<string, string | number>,
): Server {
  const args = Object.entries(flags).map(([key, value]) => `--${key}=${value}`);
  return run.serve({ name, command: name, args });
}
