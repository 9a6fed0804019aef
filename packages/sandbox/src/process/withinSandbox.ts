import { join } from 'node:path';
import { sandboxDir } from '../locations';
import { readConnection } from '../readConnection';
import { Run } from './Run';

/** Gives `start` a run of its own, which ends if `start` fails, and with the sandbox at the latest. */
export async function withinSandbox<Started>(
  start: (run: Run) => Promise<Started>,
): Promise<Started> {
  const run = Run.create({
    parentDir: readConnection().runDir,
    logDir: join(sandboxDir(), 'logs'),
  });
  try {
    return await Promise.race([start(run), run.failure]);
  } catch (error) {
    await run.stop();
    throw error;
  }
}
