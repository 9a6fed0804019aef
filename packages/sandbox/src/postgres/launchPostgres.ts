import { randomUUID } from 'node:crypto';
import { chownSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { Run } from '../process/Run';
import { waitFor } from '../waitFor';
import { programsFor } from './programsFor';

export interface Postgres {
  /** A superuser's connection string. */
  url: string;
  connection: { host: string; port: number; user: string; password: string };
  stop(): Promise<void>;
}

const NOBODY = { uid: 65534, gid: 65534 };

/** Starts an empty PostgreSQL, and waits for it. It refuses to run as root, so root runs it as nobody. */
export async function launchPostgres(run: Run): Promise<Postgres> {
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const bin = programsFor(user, join(run.dir, 'postgres-programs'));
  const host = '127.0.0.1';
  const port = await freePort();
  const password = randomUUID();

  const home = join(run.dir, 'postgres');
  const passwordFile = join(home, 'password');
  mkdirSync(home, { mode: 0o700 });
  writeFileSync(passwordFile, password);
  if (user) {
    [home, passwordFile].forEach(path => chownSync(path, user.uid, user.gid));
  }
  const dataDir = join(home, 'data');
  await run.complete({
    name: 'postgres',
    command: join(bin, 'initdb'),
    args: [
      `--pgdata=${dataDir}`,
      '--username=postgres',
      `--pwfile=${passwordFile}`,
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--no-locale',
      '--no-sync',
    ],
    user,
  });

  // An immediate shutdown, which unlike SIGKILL frees the shared memory.
  const stopSignal = 'SIGQUIT';
  const server = run.serve({
    name: 'postgres',
    command: join(bin, 'postgres'),
    args: [
      ...['-D', dataDir],
      `--listen_addresses=${host}`,
      `--port=${port}`,
      '--unix_socket_directories=',
      // The data is thrown away at the end.
      '--fsync=off',
      '--dynamic_shared_memory_type=mmap',
    ],
    user,
    stopSignal,
  });
  const isReady = async () =>
    (await run.exitCode({
      name: 'postgres',
      command: 'pg_isready',
      args: [`--host=${host}`, `--port=${port}`, '--username=postgres'],
    })) === 0;
  await waitFor(`PostgreSQL (see ${run.logFile('postgres')})`, isReady);
  return {
    url: `postgresql://postgres:${password}@${host}:${port}/postgres`,
    connection: { host, port, user: 'postgres', password },
    stop: () => server.halt(stopSignal),
  };
}
