import { ConflictError } from '@backstage/errors';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Run } from './process/Run';
import { startTimeOf } from './process/startTimeOf';
import { sweep } from './process/sweep';

const STATE = ['connection.json', 'app-config.yaml', 'secrets', 'clouds'];

interface Owner {
  pid: number;
  /** Tells the launcher from a later process with the same id. */
  startTime?: string;
  runDir: string;
}

/** The directory that a user looks into. One launcher at a time owns it. */
export class SandboxDirectory {
  /** Takes the directory over, and clears what an earlier run left there. */
  static async claim(dir: string): Promise<SandboxDirectory> {
    const ownerFile = join(dir, 'run.json');
    const ours = [...STATE, 'logs'].map(name => join(dir, name));
    if (existsSync(ownerFile)) {
      const earlier = JSON.parse(readFileSync(ownerFile, 'utf8')) as Owner;
      if (startTimeOf(earlier.pid) === earlier.startTime) {
        throw new ConflictError(
          `A sandbox is already running in ${dir} (process ${earlier.pid}); stop it, or set BERTH_SANDBOX_DIR and BERTH_PORT to run a second one.`,
        );
      }
      await sweep(earlier.runDir);
    } else if (ours.some(existsSync)) {
      throw new ConflictError(
        `${dir} holds files that the sandbox would overwrite; set BERTH_SANDBOX_DIR to an empty directory.`,
      );
    }
    ours.forEach(path => rmSync(path, { recursive: true, force: true }));

    const run = Run.create({ logDir: join(dir, 'logs') });
    const directory = new SandboxDirectory(dir, run);
    const owner: Owner = {
      pid: process.pid,
      startTime: startTimeOf(process.pid),
      runDir: run.dir,
    };
    directory.write('run.json', JSON.stringify(owner));
    return directory;
  }

  private constructor(
    readonly path: string,
    readonly run: Run,
  ) {}

  /** Writes a file that only this user can read, and returns its path. */
  write(name: string, content: string): string {
    const file = join(this.path, name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // Scripts wait for these files, so none may be seen half written.
    writeFileSync(`${file}.new`, content, { mode: 0o600 });
    renameSync(`${file}.new`, file);
    return file;
  }

  /** Stops everything. Only the logs stay. */
  async release(): Promise<void> {
    await this.run.stop();
    for (const name of STATE) {
      rmSync(join(this.path, name), { recursive: true, force: true });
    }
  }
}
