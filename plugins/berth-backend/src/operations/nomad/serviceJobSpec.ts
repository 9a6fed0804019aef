import { NomadJobCreateInput } from '@berth/backstage-plugin-berth-common';
import { ServiceJobSpec } from '../../nomad/render/ServiceJobSpec';

/** The job that an input describes, once it is known where its volumes are. */
export function serviceJobSpec(
  input: NomadJobCreateInput,
  placement: Pick<
    ServiceJobSpec,
    'region' | 'datacenters' | 'nodePool' | 'volumes'
  >,
): ServiceJobSpec {
  const {
    name,
    namespace,
    owner,
    ports,
    cpu,
    memory,
    secrets,
    args,
    image = '',
    command,
  } = input;
  const { port, path } = input.healthCheck ?? {};
  const protocol = path
    ? { type: 'http' as const, path }
    : { type: 'tcp' as const };
  return {
    ...(input.driver === 'docker'
      ? { driver: 'docker', image, command: command || undefined }
      : { driver: 'exec', command: command ?? '' }),
    ...placement,
    name,
    namespace,
    owner,
    args: args.length > 0 ? args : undefined,
    ports,
    cpu,
    memory,
    env: Object.fromEntries(
      input.env.map(variable => [variable.name, variable.value]),
    ),
    secrets,
    healthCheck: port ? { ...protocol, port } : undefined,
  };
}
