import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { repoPath } from '../locations';
import { Run } from '../process/Run';

// The bundle also holds the schema that says which settings a browser may see.
const INPUTS = [
  'packages/app',
  'plugins/berth',
  'plugins/berth-common',
  'plugins/berth-react',
  'app-config.yaml',
  'yarn.lock',
];

/** Builds the frontend, unless the last build had the same inputs. */
export async function buildApp(
  run: Run,
  report: (progress: string) => void,
): Promise<void> {
  const stampFile = repoPath('node_modules/.cache/berth/app-build');
  mkdirSync(dirname(stampFile), { recursive: true });
  // Sandboxes that run side by side share one build.
  const unlock = await lock(stampFile, {
    realpath: false,
    stale: 20_000,
    retries: { forever: true, maxTimeout: 1000 },
    onCompromised: () => report('Another start is building the frontend too'),
  });
  try {
    const stamp = hashInputs();
    if (
      existsSync(repoPath('packages/app/dist/index.html')) &&
      existsSync(stampFile) &&
      readFileSync(stampFile, 'utf8') === stamp
    ) {
      return;
    }
    report('Building the frontend');
    writeFileSync(stampFile, 'unfinished');
    await run.complete({
      name: 'app-build',
      command: 'yarn',
      args: ['workspace', 'app', 'build'],
      cwd: repoPath(),
      env: process.env,
    });
    writeFileSync(stampFile, stamp);
    report('The frontend is built');
  } finally {
    await unlock();
  }
}

function hashInputs(): string {
  const hash = createHash('sha256');
  for (const file of INPUTS.flatMap(input => filesIn(repoPath(input)))) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) {
    return [path];
  }
  return readdirSync(path)
    .filter(name => !/^(dist|node_modules|__testUtils__)$|\.test\./.test(name))
    .sort()
    .flatMap(name => filesIn(join(path, name)));
}
