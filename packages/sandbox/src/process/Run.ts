import { ConflictError, ServiceUnavailableError } from '@backstage/errors';
import { spawn } from 'node:child_process';
import {
  chmodSync,
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RUN_MARKER, sweep } from './sweep';

export interface Program {
  /** Names the log file, and the program in messages. */
  name: string;
  command: string;
  args: string[];
  cwd?: string;
  /** By default only PATH, so a user's cluster settings cannot reach a server. */
  env?: NodeJS.ProcessEnv;
  /** By default, output goes to the log file. */
  output?: 'terminal';
}

/** A temporary directory, and the processes that are removed with it. */
export class Run {
  static create(options: { logDir: string; parentDir?: string }): Run {
    // Nomad puts sockets deep below this, and their paths must fit 107 bytes.
    const short = tmpdir().length <= 16 ? tmpdir() : '/tmp';
    const parent = realpathSync(options.parentDir ?? short);
    const dir = mkdtempSync(join(parent, 'berth-'));
    // Tasks of Nomad's exec driver run as another user.
    chmodSync(dir, 0o711);
    return new Run(dir, options.logDir);
  }

  /** Rejects when a server ends by itself. */
  readonly failure: Promise<never>;
  #fail: (error: unknown) => void = () => {};
  #stopped = false;

  private constructor(
    readonly dir: string,
    readonly logDir: string,
  ) {
    this.failure = new Promise((_, reject) => {
      this.#fail = reject;
    });
    this.failure.catch(() => {});
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  logFile(name: string): string {
    mkdirSync(this.logDir, { recursive: true, mode: 0o700 });
    return join(this.logDir, `${name}.log`);
  }

  /** Starts a program that should run until `stop`. */
  serve(program: Program): void {
    this.exitCode(program).then(() => {
      if (!this.#stopped) {
        this.#fail(this.#error(program, 'stopped unexpectedly'));
      }
    }, this.#fail);
  }

  /** Runs a program that must succeed. */
  async complete(program: Program): Promise<void> {
    if ((await this.exitCode(program)) !== 0) {
      throw this.#error(program, 'failed');
    }
  }

  async exitCode(program: Program): Promise<number> {
    if (this.#stopped) {
      throw new ConflictError('The sandbox is stopping.');
    }
    const log = program.output
      ? undefined
      : openSync(this.logFile(program.name), 'a');
    const child = spawn(program.command, program.args, {
      cwd: program.cwd ?? this.dir,
      env: {
        ...(program.env ?? { PATH: process.env.PATH }),
        [RUN_MARKER]: this.dir,
      },
      stdio: ['ignore', log ?? 'inherit', log ?? 'inherit'],
      // Ctrl-C then reaches only the launcher, and is not taken for a crash.
      detached: true,
    });
    if (log !== undefined) {
      closeSync(log);
    }
    return new Promise((resolve, reject) => {
      child.once('error', reject);
      child.once('exit', code => resolve(code ?? 1));
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await sweep(this.dir);
  }

  #error({ name }: Program, what: string): Error {
    return new ServiceUnavailableError(
      `${name} ${what}; see ${this.logFile(name)}.`,
    );
  }
}
