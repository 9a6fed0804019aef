import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { scratchDir } from '../__testUtils__/scratchDir';
import { fromSource, repoPath } from '../locations';
import { freePort } from '../process/freePort';
import { startTimeOf } from '../process/startTimeOf';
import { waitFor } from '../waitFor';

jest.setTimeout(180_000);

/** Found by parentage, which the launcher's own clean-up does not rely on. */
function descendants(pid: number): number[] {
  const parents = readdirSync('/proc').flatMap(entry => {
    try {
      const status = readFileSync(`/proc/${entry}/status`, 'utf8');
      return [[Number(entry), Number(status.match(/PPid:\s+(\d+)/)![1])]];
    } catch {
      return [];
    }
  });
  const below = (parent: number): number[] =>
    parents.flatMap(([id, of]) => (of === parent ? [id, ...below(id)] : []));
  return below(pid);
}

describe('scripts/start', () => {
  const launchers: ChildProcess[] = [];
  afterEach(async () => {
    for (const launcher of launchers.splice(0)) {
      if (launcher.kill()) {
        await once(launcher, 'exit');
      }
    }
  });
  const scratch = scratchDir();

  function start(args: string[], env = {}) {
    // Not through the script, which may install packages under a running Jest.
    const entry = fromSource(repoPath('packages/sandbox/src/cli/start.ts'));
    const child = spawn(process.execPath, [...entry, ...args], {
      env: { ...process.env, BERTH_SANDBOX_DIR: scratch(), ...env },
    });
    launchers.push(child);
    let output = '';
    child.stdout.on('data', data => (output += data));
    child.stderr.on('data', data => (output += data));
    return {
      child,
      output: () => output,
      exitCode: once(child, 'close').then(([code]) => code),
      /** Waits for a line, and returns a function that lists what is left. */
      async reach(line: string) {
        await waitFor(
          line,
          () => output.includes(line) || child.exitCode !== null,
          { intervalMs: 20 },
        );
        expect(output).toContain(line);
        const { runDir } = JSON.parse(
          readFileSync(join(scratch(), 'run.json'), 'utf8'),
        );
        const processes = descendants(child.pid!);
        return () => [
          ...processes.filter(startTimeOf),
          ...[runDir].filter(existsSync),
          ...readFileSync('/proc/self/mounts', 'utf8')
            .split('\n')
            .filter(mount => mount.includes(runDir)),
        ];
      },
    };
  }

  it('leaves nothing after Ctrl-C in mid-start', async () => {
    const launcher = start(['--sandbox-only']);
    const leftovers = await launcher.reach('Nomad is up');
    expect(leftovers().length).toBeGreaterThan(3);

    launcher.child.kill('SIGINT');

    expect(await launcher.exitCode).toBe(130);
    expect(leftovers()).toEqual([]);
  });

  it("clears a killed run's tasks and mounts at the next start", async () => {
    const killed = start(['--sandbox-only', '--only', 'nomad']);
    const leftovers = await killed.reach('The sandbox is ready');
    killed.child.kill('SIGKILL');
    await killed.exitCode;
    expect(leftovers().length).toBeGreaterThan(10);

    const next = start(['--sandbox-only', '--only', 'nomad']);
    await next.reach('Starting the sandbox');

    expect(leftovers()).toEqual([]);
  });

  it('says in one sentence that the port is busy', async () => {
    const port = await freePort();
    const server = createServer().listen(port, '127.0.0.1');
    const launcher = start([], { BERTH_PORT: `${port}` });
    const exitCode = await launcher.exitCode;
    server.close();

    expect(exitCode).toBe(1);
    expect(launcher.output()).toBe(
      `Port ${port} is in use; stop what listens there, or set BERTH_PORT to another port.\n`,
    );
  });
});
