import { describeWith } from '@berth/sandbox';
import { execFileSync } from 'node:child_process';
import { parseAllDocuments } from 'yaml';

export const describeWithYtt = describeWith('ytt');

export const documentsOf = (text: string) =>
  parseAllDocuments(text).map(document => document.toJS());

/** Runs a template as Cartographer does: from standard input, with each value as JSON. */
export function ytt(template: string, values: object = {}) {
  const flags = Object.entries(values).flatMap(([key, value]) => [
    '--data-value-yaml',
    `${key}=${JSON.stringify(value)}`,
  ]);
  return documentsOf(
    execFileSync('ytt', ['-f', '-', ...flags], {
      input: template,
      encoding: 'utf8',
      stdio: 'pipe',
    }),
  );
}
