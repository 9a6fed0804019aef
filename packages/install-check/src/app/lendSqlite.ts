import { repoPath } from '@berth/sandbox';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Offers the checkout's SQLite driver to other installs as a prebuilt one. Each
 * of them would otherwise download it from GitHub, or compile it for minutes.
 */
export function lendSqlite(dir: string) {
  const driver = repoPath('node_modules/better-sqlite3');
  const { version } = JSON.parse(
    readFileSync(join(driver, 'package.json'), 'utf8'),
  );
  const { versions, platform, arch } = process;
  mkdirSync(dir, { recursive: true });
  execFileSync('tar', [
    '-czf',
    join(
      dir,
      `better-sqlite3-v${version}-node-v${versions.modules}-${platform}-${arch}.tar.gz`,
    ),
    '-C',
    driver,
    'build/Release/better_sqlite3.node',
  ]);
  return {
    env: { npm_config_better_sqlite3_local_prebuilds: dir },
    /** For an app's root package.json. */
    manifest: {
      resolutions: { 'better-sqlite3': version },
      dependenciesMeta: { 'better-sqlite3': { built: true } },
    },
  };
}
