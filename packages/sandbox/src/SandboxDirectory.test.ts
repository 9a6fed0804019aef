import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from './__testUtils__/scratchDir';
import { startTimeOf } from './process/startTimeOf';
import { SandboxDirectory } from './SandboxDirectory';

/** Starts a process that leaves its parent and session, as a Nomad task does. */
async function startOrphan({ run }: SandboxDirectory): Promise<number> {
  await run.complete({
    name: 'orphan',
    command: 'sh',
    args: ['-c', 'setsid sleep 600 & echo $!'],
  });
  return Number(readFileSync(run.logFile('orphan'), 'utf8'));
}

describe('SandboxDirectory', () => {
  const scratch = scratchDir();

  it("ends its own stray processes on release, and not another sandbox's", async () => {
    const mine = await SandboxDirectory.claim(join(scratch(), 'a'));
    const other = await SandboxDirectory.claim(join(scratch(), 'b'));
    const [myTask, otherTask] = await Promise.all(
      [mine, other].map(startOrphan),
    );
    await mine.release();
    const running = [myTask, otherTask].map(pid => !!startTimeOf(pid));
    await other.release();

    expect(running).toEqual([false, true]);
    expect(existsSync(mine.run.dir)).toBe(false);
  });

  it('keeps secrets private, and removes them on release', async () => {
    const directory = await SandboxDirectory.claim(scratch());
    const file = directory.write('secrets/token', 's3cret');
    const mode = statSync(file).mode.toString(8);
    await directory.release();

    expect(mode).toBe('100600');
    expect(existsSync(file)).toBe(false);
  });

  it('refuses a directory that a running sandbox owns', async () => {
    const first = await SandboxDirectory.claim(scratch());
    await expect(SandboxDirectory.claim(scratch())).rejects.toThrow(
      'already running',
    );
    await first.release();
  });

  it("refuses to overwrite a user's files", async () => {
    const own = join(scratch(), 'app-config.yaml');
    writeFileSync(own, 'mine');
    await expect(SandboxDirectory.claim(scratch())).rejects.toThrow(
      'would overwrite',
    );
    expect(readFileSync(own, 'utf8')).toBe('mine');
  });

  it('removes only a directory that a sandbox made', async () => {
    const owner = { pid: process.pid, startTime: '0', runDir: scratch() };
    writeFileSync(join(scratch(), 'run.json'), JSON.stringify(owner));
    await expect(SandboxDirectory.claim(scratch())).rejects.toThrow(
      "not a sandbox's temporary directory",
    );
    expect(existsSync(scratch())).toBe(true);
  });

  it('reports a server that ends by itself, with its log', async () => {
    const directory = await SandboxDirectory.claim(scratch());
    directory.run.serve({ name: 'etcd', command: 'false', args: [] });
    await expect(directory.run.failure).rejects.toThrow(
      /^etcd stopped unexpectedly; see .*etcd\.log\.$/,
    );
    await directory.release();
  });
});
