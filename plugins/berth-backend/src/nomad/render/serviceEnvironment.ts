import { HclItem } from '../../hcl/write';
import { secretEnvLine } from './secretEnvLine';
import { ServiceJobSpec } from './ServiceJobSpec';
import { templateBlock } from './templateBlock';

/**
 * A task's environment. The client replaces `${name}` in `env`, with no way to escape it,
 * and HCL composes accents. Values that either would change go through a template instead,
 * whose variables the client takes as they are.
 */
export function serviceEnvironment(spec: ServiceJobSpec): HclItem[] {
  const { name, env, secrets } = spec;
  const entries = Object.entries(env);
  const plain = entries.filter(([, value]) => isPlain(value));
  const literal = entries.filter(([, value]) => !isPlain(value));
  return [
    plain.length > 0 && { env: { map: Object.fromEntries(plain) } },
    literal.length > 0 &&
      templateBlock({
        destination: 'local/literal.env',
        env: true,
        data: literal
          .map(([key, value]) => `${key}=${quote(value)}\n`)
          .join(''),
      }),
    secrets.length > 0 &&
      templateBlock({
        destination: 'secrets/variables.env',
        env: true,
        data: secrets
          .map(({ env: variable, path = `nomad/jobs/${name}`, key }) =>
            secretEnvLine(variable, path, key),
          )
          .join(''),
      }),
  ];
}

function isPlain(value: string): boolean {
  return !value.includes('${') && value === value.normalize();
}

/** A JSON string in ASCII, with no template action in it. */
function quote(value: string): string {
  return JSON.stringify(value).replace(
    /(?<=\{)\{|[^ -~]/g,
    unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
