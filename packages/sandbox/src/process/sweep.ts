import { InputError } from '@backstage/errors';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { waitFor } from '../waitFor';
import { startTimeOf } from './startTimeOf';

/**
 * The environment variable that marks a run's processes. Nomad's tasks leave
 * their parent's session and outlive the agent, but they inherit this.
 */
export const RUN_MARKER = 'BERTH_SANDBOX_RUN';

/** Ends a run's processes and removes its mounts, cgroups and directory. */
export async function sweep(runDir: string): Promise<void> {
  if (!/^\/.+\/berth-\w{6}$/.test(runDir)) {
    throw new InputError(`${runDir} is not a sandbox's temporary directory.`);
  }
  const killed = new Set<number>();
  await waitFor(
    "the sandbox's processes to end",
    () => {
      // All state is thrown away, so nothing gains from an orderly shutdown.
      for (const pid of markedProcesses(runDir)) {
        killed.add(pid);
        ignoringErrors(() => process.kill(pid, 'SIGKILL'));
      }
      killed.forEach(pid => startTimeOf(pid) ?? killed.delete(pid));
      return killed.size === 0 && markedProcesses(runDir).length === 0;
    },
    { intervalMs: 50, timeoutMs: 30_000 },
  );
  // Removing files while a mount remains could reach through it to the host's.
  await waitFor(
    `the mounts under ${runDir} to go`,
    () => {
      const mounts = mountsUnder(runDir);
      if (mounts.length > 0) {
        spawnSync('umount', ['--lazy', ...mounts.reverse()]);
      }
      return mounts.length === 0;
    },
    { intervalMs: 50, timeoutMs: 10_000 },
  );
  removeCgroups(runDir);
  rmSync(runDir, { recursive: true, force: true });
}

function markedProcesses(runDir: string): number[] {
  const mark = `${RUN_MARKER}=${runDir}`;
  return readdirSync('/proc')
    .map(Number)
    .filter(
      pid =>
        pid > 0 &&
        pid !== process.pid &&
        ignoringErrors(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))
          ?.split('\0')
          .some(entry => entry === mark || entry.startsWith(`${mark}/`)),
    );
}

function mountsUnder(dir: string): string[] {
  return readFileSync('/proc/self/mounts', 'utf8')
    .split('\n')
    .map(line => line.split(' ')[1] ?? '')
    .map(path =>
      path.replace(/\\(\d{3})/g, (_, octal) =>
        String.fromCharCode(parseInt(octal, 8)),
      ),
    )
    .filter(path => path.startsWith(`${dir}/`));
}

/** Nomad names a task's cgroup `<allocation id>.<task>`. */
function removeCgroups(runDir: string): void {
  const allocations = subdirectories(runDir, 4)
    .map(path => basename(path))
    .filter(name => /^[0-9a-f-]{36}$/.test(name));
  const controllers = subdirectories('/sys/fs/cgroup', 1);
  const cgroups = [
    '/sys/fs/cgroup/nomad.slice',
    ...controllers.map(controller => join(controller, 'nomad')),
  ].flatMap(parent => subdirectories(parent, 2));
  for (const cgroup of cgroups) {
    if (allocations.some(id => basename(cgroup).startsWith(id))) {
      ignoringErrors(() => rmdirSync(cgroup));
    }
  }
}

function subdirectories(dir: string, depth: number): string[] {
  const entries = ignoringErrors(() =>
    readdirSync(dir, { withFileTypes: true }),
  );
  return (entries ?? [])
    .filter(entry => entry.isDirectory())
    .map(entry => join(dir, entry.name))
    .flatMap(path => [
      path,
      ...(depth > 1 ? subdirectories(path, depth - 1) : []),
    ]);
}

/** Entries of /proc and /sys vanish at any time, or belong to other users. */
function ignoringErrors<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
