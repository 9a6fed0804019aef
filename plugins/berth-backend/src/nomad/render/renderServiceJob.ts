import { InputError } from '@backstage/errors';
import { block, comment, escapeTemplate, writeHcl } from '../../hcl/write';
import { findServiceJobProblems } from './findServiceJobProblems';
import { serviceEnvironment } from './serviceEnvironment';
import { ServiceJobSpec } from './ServiceJobSpec';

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
  return writeHcl(
    block(
      ['job', name],
      { type: 'service', region, namespace, datacenters, node_pool: nodePool },
      { meta: { map: { 'berth/owner': owner } } },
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
