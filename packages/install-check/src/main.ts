// The part of scripts/check-install that runs once the tools and packages are there.
import { toError } from '@backstage/errors';
import {
  ensureChromium,
  freePort,
  readConnection,
  repoPath,
  runCommand,
  sandboxDir,
  startSandbox,
  withinSandbox,
} from '@berth/sandbox';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startApp } from './app/startApp';
import { Workshop } from './app/Workshop';
import { readVariants } from './guide/variants';

runCommand(async ({ claim, report }) => {
  const variants = readVariants();
  const known = Object.keys(variants);
  const { values, positionals } = parseArgs({
    options: { dir: { type: 'string' }, help: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.help || positionals.some(name => !known.includes(name))) {
    console.error(
      `Usage: scripts/check-install [${known.join('] [')}] [--dir DIRECTORY]`,
    );
    return values.help ? 0 : 2;
  }

  const chromium = ensureChromium(report);
  const directory = await claim(join(sandboxDir(), 'install'));
  const { run } = directory;
  process.env.BERTH_SANDBOX_DIR = directory.path;
  const dir = resolve(values.dir ?? join(run.dir, 'apps'));
  const workshop = new Workshop(dir, run, report);
  report(`Installing ${workshop.commit} in ${dir}`);

  const port = Number(process.env.BERTH_PORT) || (await freePort());
  let sandbox: Promise<unknown> | undefined;
  const check = async (name: string) => {
    const app = await workshop.install(name, variants[name]);
    sandbox ??= startSandbox({ directory, port, report }).then(s => s.seeded);
    await sandbox;
    return withinSandbox(async appRun => {
      report(`${name}: Starting the app`);
      const connection = readConnection();
      await startApp({ name, dir: app, run: appRun, connection });
      const code = await appRun.exitCode({
        name: 'playwright',
        command: 'yarn',
        args: ['playwright', 'test', '--output', join(run.logDir, name)],
        cwd: repoPath(),
        env: {
          ...process.env,
          BERTH_CHROMIUM: chromium,
          BERTH_SPECS: 'packages/install-check/src',
        },
        output: 'terminal',
      });
      await appRun.stop();
      return code === 0;
    });
  };

  const results: string[] = [];
  let exitCode = 0;
  for (const name of positionals.length ? positionals : known) {
    const start = process.uptime();
    const passed = await Promise.race([check(name), run.failure]).catch(error =>
      console.error(toError(error).message),
    );
    const seconds = Math.round(process.uptime() - start);
    results.push(`${name}: ${passed ? 'passed' : 'FAILED'} in ${seconds} s`);
    exitCode = passed ? exitCode : 1;
  }
  await directory.release();
  console.log(`\nLogs and screenshots: ${run.logDir}\n${results.join('\n')}`);
  return exitCode;
});
