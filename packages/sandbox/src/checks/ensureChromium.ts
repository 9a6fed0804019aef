import { NotFoundError } from '@backstage/errors';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { repoPath } from '../locations';

function findOnPath(): string | undefined {
  const dirs = (process.env.PATH ?? '').split(delimiter);
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap(name => dirs.map(dir => resolve(dir, name)))
    .find(existsSync);
}

// In the foreground, so that Ctrl-C lets a package manager stop in good order.
function succeeds(command: string, ...args: string[]): boolean {
  const { status } = spawnSync(command, args, {
    cwd: repoPath(),
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  return status === 0;
}

function installWithApt(): string | undefined {
  // Ubuntu's package of that name only installs a snap.
  const isDebian =
    existsSync('/etc/os-release') &&
    /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (process.getuid?.() !== 0 || !isDebian) {
    return undefined;
  }
  succeeds('apt-get', 'update');
  succeeds('apt-get', 'install', '-y', '--no-install-recommends', 'chromium');
  return findOnPath();
}

function installWithPlaywright(): string | undefined {
  if (!succeeds('yarn', 'playwright', 'install', '--no-shell', 'chromium')) {
    return undefined;
  }
  return execFileSync(
    process.execPath,
    ['--print', "require('@playwright/test').chromium.executablePath()"],
    { cwd: repoPath(), encoding: 'utf8' },
  ).trim();
}

/** Returns the full path of a Chromium, installing one if need be. */
export function ensureChromium(report: (progress: string) => void): string {
  let chromium = process.env.BERTH_CHROMIUM || findOnPath();
  if (!chromium) {
    report('Installing Chromium');
    chromium = installWithApt() ?? installWithPlaywright();
  }
  if (!chromium) {
    throw new NotFoundError(
      'Chromium could not be installed; put it on PATH or set BERTH_CHROMIUM to its full path.',
    );
  }
  return chromium;
}
