import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { NotFoundError } from '@backstage/errors';
import {
  buildApp,
  CHROMIUM_ARGUMENTS,
  ensureChromium,
  freePort,
  listenConfig,
  repoPath,
  Run,
  SandboxDirectory,
  startPortal,
} from '@berth/sandbox';
import { chromium } from '@playwright/test';
import { stringify } from 'yaml';
import { Figure } from '../Figure';

interface Options {
  directory: SandboxDirectory;
  report(progress: string): void;
}

/** The demo app against a copy of it without Berth's plugin. */
export async function measureFirstLoad(options: Options): Promise<Figure> {
  const { directory, report } = options;
  // Inside the checkout, where the build finds node_modules.
  const copy = repoPath('.sandbox/app-without-berth');
  try {
    await buildApp(directory.run, report);
    await buildWithoutBerth(directory.run, copy);
    const withBerth = await loadedBytes(repoPath('packages/app'), options);
    const without = await loadedBytes(copy, options);
    return {
      work: 'First load, gzipped, more than without Berth',
      measured: `${(withBerth / 1000).toFixed(0)} KB against ${(without / 1000).toFixed(0)} KB`,
      value: (withBerth - without) / 1000,
      unit: ' KB',
      atMost: 30,
    };
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

async function buildWithoutBerth(run: Run, copy: string): Promise<void> {
  for (const name of ['package.json', 'public', 'src']) {
    cpSync(repoPath('packages/app', name), join(copy, name), {
      recursive: true,
    });
  }
  const file = join(copy, 'src/app.ts');
  const source = readFileSync(file, 'utf8');
  const lines = /^(import berth from .*| +berth,)\n/gm;
  if (source.match(lines)?.length !== 2) {
    throw new NotFoundError('app.ts no longer adds Berth in two lines.');
  }
  writeFileSync(file, source.replace(lines, ''));
  await run.complete({
    name: 'app-build',
    command: repoPath('node_modules/.bin/backstage-cli'),
    args: ['package', 'build'],
    cwd: copy,
    env: process.env,
  });
}

/** All that a browser with an empty cache fetches of the app, from signing in to the catalog's page. */
async function loadedBytes(app: string, { directory, report }: Options) {
  const { dir: parentDir, logDir } = directory.run;
  const run = Run.create({ parentDir, logDir });
  const config = listenConfig(await freePort());
  const address = config.app.baseUrl;
  const configFile = join(run.dir, 'config.yaml');
  writeFileSync(
    configFile,
    stringify({ ...config, app: { ...config.app, packageName: app } }),
  );
  const browser = await chromium.launch({
    executablePath: ensureChromium(report),
    args: CHROMIUM_ARGUMENTS,
  });
  try {
    const configFiles = [configFile];
    await startPortal({ run, address, configFiles, onSandbox: false });
    const page = await browser.newPage();
    const paths = new Set<string>();
    page.on('request', request => paths.add(new URL(request.url()).pathname));
    await page.goto(address);
    await page.getByRole('button', { name: 'Developer' }).click();
    await page.getByRole('table').first().waitFor();
    await page.waitForTimeout(3000);
    return [...paths]
      .filter(path => path.startsWith('/static/'))
      .map(path => gzipSync(readFileSync(join(app, 'dist', path))).length)
      .reduce((sum, bytes) => sum + bytes);
  } finally {
    await browser.close();
    await run.stop();
  }
}
