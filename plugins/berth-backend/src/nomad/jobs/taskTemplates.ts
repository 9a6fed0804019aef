import { block, HclItem, writeHcl, WrittenBlock } from '../hcl/writeHcl';

/** A task's template. If its Nomad variable lacks a key, the task stops instead of getting an empty value. */
export function templateBlock(options: {
  destination: string;
  data: string;
  env?: true;
}): WrittenBlock {
  const { destination, data, env } = options;
  return block(
    'template',
    {
      destination,
      env,
      error_on_missing_key: data.includes('{{') || undefined,
    },
    { data: { heredoc: data } },
  );
}

/**
 * The template action that writes one item of a Nomad variable, through `filters` if any.
 * Neither the path nor the key can end the action, as both are quoted.
 */
export function readVariable(path: string, key: string, ...filters: string[]) {
  // A key that is no identifier needs `index`, which error_on_missing_key does not cover.
  const missing = JSON.stringify(`${path} has no item ${key}`);
  const item = /^[A-Za-z_]\w*$/.test(key)
    ? `.${key}.Value`
    : `or (index . ${JSON.stringify(key)}).Value (sprig_fail ${missing})`;
  return `{{ with nomadVar ${JSON.stringify(path)} }}{{ ${[item, ...filters].join(' | ')} }}{{ end }}`;
}

/**
 * A line of a template with `env = true` that sets `name` from a Nomad variable. Nomad reads
 * a JSON string there, so the secret may hold quotes, newlines or anything else.
 */
export function secretEnvLine(name: string, path: string, key: string): string {
  return `${name}=${readVariable(path, key, 'toJSON')}\n`;
}

/** The inverse of `secretEnvLine`. */
export function readSecretEnvLine(line: string) {
  const [, env, path, name, quoted] =
    /^(\w+)=\{\{ with nomadVar "([^"\\]+)" \}\}\{\{ (?:\.(\w+)|or \(index \. ("(?:[ !#-[\]-\uffff]|\\["\\bfnrt]|\\u[\da-f]{4})+")\))\.Value /.exec(
      line,
    ) ?? [];
  return env
    ? { env, path, key: name ?? String(JSON.parse(quoted)) }
    : undefined;
}

/**
 * Writes an HCL file that is to be the `data` of a task's template, with no template action
 * in it. The writer puts two braces together only inside a string, where one can be escaped.
 */
export function writeStaticTemplate(...items: HclItem[]): string {
  return writeHcl(...items).replace(/(?<=\{)\{/g, '\\u007b');
}
