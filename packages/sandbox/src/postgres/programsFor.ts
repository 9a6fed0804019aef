import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const PROGRAMS = ['initdb', 'postgres'];
/** What `initdb` loads into a new database. */
const MODULES = ['plpgsql.so', 'dict_snowball.so'];

const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: 'utf8', env: process.env }).trim();

/**
 * A directory from which `user` can run `initdb` and `postgres`. An installation that
 * is out of that user's reach, as one under /root is, is copied to `spareDir`.
 */
export function programsFor(
  user: { uid: number; gid: number } | undefined,
  spareDir: string,
): string {
  const [bin, modules, share] = output(
    'pg_config',
    '--bindir',
    '--pkglibdir',
    '--sharedir',
  ).split('\n');
  if (
    !user ||
    spawnSync(join(bin, 'postgres'), ['--version'], { ...user, cwd: '/' })
      .status === 0
  ) {
    return bin;
  }

  const prefix = dirname(bin);
  const binaries = [
    ...PROGRAMS.map(name => join(bin, name)),
    ...MODULES.map(name => join(modules, name)),
  ];
  const libraries = Array.from(
    output('ldd', ...binaries).matchAll(/=> (.+) \(0x/g),
    ([, path]) => resolve(path),
  ).filter(path => path.startsWith(`${prefix}/`));
  for (const path of new Set([...binaries, ...libraries, share])) {
    cpSync(path, join(spareDir, relative(prefix, path)), {
      recursive: true,
      dereference: true,
      // `share` may hold other packages' links that lead nowhere.
      filter: existsSync,
    });
  }
  if (existsSync(join(prefix, 'conda-meta'))) {
    PROGRAMS.forEach(name =>
      relocate(join(spareDir, 'bin', name), prefix, spareDir),
    );
  }
  output('chmod', '-R', 'a+rX', spareDir);
  return join(spareDir, 'bin');
}

/**
 * Other builds find their files relative to the program. Conda writes the installation's
 * path into it, followed by zeros that leave room for a longer one.
 */
function relocate(program: string, from: string, to: string): void {
  const bytes = readFileSync(program);
  const old = `${from}/`;
  for (let at = bytes.indexOf(old); at >= 0; at = bytes.indexOf(old, at)) {
    const end = bytes.indexOf(0, at);
    const moved = bytes.toString('utf8', at, end).replaceAll(old, `${to}/`);
    bytes.fill(0, at, end);
    at += bytes.write(moved, at);
  }
  writeFileSync(program, bytes);
}
