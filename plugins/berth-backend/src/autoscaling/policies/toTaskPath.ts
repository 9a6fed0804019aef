import { posix } from 'node:path';
import { TemplateDelimiters } from '../../hcl';

const DIRECTORIES = [
  ['NOMAD_TASK_DIR', '/local'],
  ['NOMAD_SECRETS_DIR', '/secrets'],
  ['NOMAD_ALLOC_DIR', '/alloc'],
];

/** Fills in Nomad's directory variables, as a job, a shell or a template spells them. */
export function expandTaskDirectories(
  text: string,
  delimiters: TemplateDelimiters = {},
): string {
  const left = escapeRegExp(delimiters.leftDelimiter || '{{');
  const right = escapeRegExp(delimiters.rightDelimiter || '}}');
  return DIRECTORIES.reduce((result, [name, path]) => {
    // Bounded, since a delimiter may itself be a space.
    const action = `${left}-?\\s{0,16}env\\s{1,16}["\`]${name}["\`]\\s{0,16}-?${right}`;
    return result.replace(
      new RegExp(`\\$?\\$(?:\\{${name}\\}|${name}\\b)|${action}`, 'g'),
      path,
    );
  }, text);
}

/**
 * One spelling for a path inside a task: Docker's `/local/a`, exec's `local/a`
 * and `${NOMAD_TASK_DIR}/a` all give `/local/a`.
 */
export function toTaskPath(path: string): string {
  return posix.resolve('/', expandTaskDirectories(path));
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
