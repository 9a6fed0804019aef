import { InputError } from '@backstage/errors';
import {
  block,
  comment,
  escapeTemplate,
  HclItem,
  writeHcl,
} from '../hcl/writeHcl';
import { META_DECLARED_IN, META_OWNER } from '../sync/collections/serviceOf';
import { findServiceJobProblems } from './findServiceJobProblems';
import { ServiceJobSpec } from './ServiceJobSpec';
import { secretEnvLine, templateBlock } from './taskTemplates';

/** Writes a service's job. Throws if `findServiceJobProblems` finds any. */
export function renderServiceJob(spec: ServiceJobSpec): string {
  const problems = findServiceJobProblems(spec);
  if (problems.length > 0) {
    const lines = problems.map(
      ({ field, message }) => `- ${field}: ${message}`,
    );
    throw new InputError(`The job cannot be written:\n${lines.join('\n')}`);
  }
  const { name, region, namespace, datacenters, nodePool, owner } = spec;
  const meta = {
    [META_OWNER]: owner,
    ...(spec.declaredIn && { [META_DECLARED_IN]: spec.declaredIn }),
  };
  return writeHcl(
    block(
      ['job', name],
      { type: 'service', region, namespace, datacenters, node_pool: nodePool },
      { meta: { map: meta } },
      block(
        ['group', name],
        { count: 1 },
        comment(
          'No canary, which would need the volumes while the old instance holds them.\nNo automatic revert, since an older version may not read what a newer one wrote.',
        ),
        block('update', {
          max_parallel: 1,
          canary: 0,
          auto_revert: false,
          health_check: spec.healthCheck ? 'checks' : 'task_states',
        }),
        ...spec.volumes.map((volume, index) =>
          block(['volume', volumeName(index)], {
            type: volume.type,
            source: volume.source,
            access_mode: volume.accessMode,
            attachment_mode: volume.attachmentMode,
            read_only: volume.readOnly || undefined,
          }),
        ),
        ...network(spec),
        task(spec),
      ),
    ),
  );
}

function volumeName(index: number): string {
  return index === 0 ? 'data' : `data-${index + 1}`;
}

function network({ name, driver, ports, healthCheck }: ServiceJobSpec) {
  if (ports.length === 0) {
    return [];
  }
  const mapping = driver === 'docker' ? 'to' : 'static';
  return [
    block(
      'network',
      ...ports.map(port =>
        block(['port', port.name], { [mapping]: port.port }),
      ),
    ),
    block(
      'service',
      { provider: 'nomad', name, port: ports[0].name },
      healthCheck &&
        block('check', {
          type: healthCheck.type,
          port: healthCheck.port,
          path: healthCheck.type === 'http' ? healthCheck.path : undefined,
          interval: '10s',
          timeout: '5s',
        }),
    ),
  ];
}

function task(spec: ServiceJobSpec) {
  const { name, driver, command, args, ports, cpu, memory } = spec;
  return block(
    ['task', name],
    // Time to flush to disk: the most that a client allows by default.
    { driver, kill_timeout: '30s' },
    // The client evaluates each string of the config again, so these are escaped twice.
    block('config', {
      image: spec.driver === 'docker' ? escapeTemplate(spec.image) : undefined,
      command: command && escapeTemplate(command),
      args: args?.length ? args.map(escapeTemplate) : undefined,
      ports:
        driver === 'docker' && ports.length > 0
          ? ports.map(port => port.name)
          : undefined,
    }),
    ...serviceEnvironment(spec),
    ...spec.volumes.map(({ mountPath, readOnly }, index) =>
      block('volume_mount', {
        volume: volumeName(index),
        destination: mountPath,
        read_only: readOnly || undefined,
      }),
    ),
    block('resources', { cpu, memory }),
  );
}

/**
 * A task's environment. The client replaces `${name}` in `env`, with no way to escape it,
 * and HCL composes accents. Values that either would change go through a template instead,
 * whose variables the client takes as they are.
 */
function serviceEnvironment(spec: ServiceJobSpec): HclItem[] {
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
