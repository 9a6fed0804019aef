import { readVariable } from './readVariable';

/**
 * A line of a template with `env = true` that sets `name` from a Nomad variable. Nomad reads
 * a JSON string there, so the secret may hold quotes, newlines or anything else.
 */
export function secretEnvLine(name: string, path: string, key: string): string {
  return `${name}=${readVariable(path, key, 'toJSON')}\n`;
}
