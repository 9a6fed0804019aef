import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { parse, stringify } from 'yaml';

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function merge(base: unknown, added: unknown): unknown {
  if (!isMap(base) || !isMap(added)) {
    return added;
  }
  const merged = Object.entries(added).map(([key, value]) => [
    key,
    merge(base[key], value),
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** Merges keys into a YAML or JSON file, which need not exist. Lists are replaced. */
export function mergeIntoFile(file: string, added: unknown): void {
  const merged = merge(
    existsSync(file) ? parse(readFileSync(file, 'utf8')) : {},
    added,
  );
  writeFileSync(
    file,
    extname(file) === '.json'
      ? JSON.stringify(merged, null, 2)
      : stringify(merged),
  );
}
