import { NomadJobCreateInput } from '@berth/backstage-plugin-berth-common';

/** A disk of the service. `source` is a CSI volume's id or a host volume's name. */
export interface ServiceVolume {
  source: string;
  mountPath: string;
  type: 'csi' | 'host';
  /** Nomad requires both modes of a CSI volume. A static host volume has neither. */
  accessMode?: string;
  attachmentMode?: 'file-system' | 'block-device';
  readOnly?: boolean;
}

/** Sets the environment variable `env` from an item of a Nomad variable. */
interface ServiceSecret {
  env: string;
  /** By default `nomad/jobs/<name>`, which the job may read with no policy. */
  path?: string;
  key: string;
}

/** `port` is where the program listens. Docker maps a free port of the node to it; exec reserves it. */
interface ServicePort {
  name: string;
  port: number;
}

/** `port` is the name of one of the service's ports. */
type ServiceHealthCheck =
  { type: 'tcp'; port: string } | { type: 'http'; port: string; path: string };

type ServiceProgram =
  | { driver: 'docker'; image: string; command?: string; args?: string[] }
  | { driver: 'exec'; command: string; args?: string[] };

/** One instance of a program with disks. It has no field for privileged mode or a host path. */
export type ServiceJobSpec = ServiceProgram & {
  name: string;
  namespace: string;
  region: string;
  owner: string;
  declaredIn?: string;
  datacenters: string[];
  nodePool?: string;
  ports: ServicePort[];
  /** In MHz. */
  cpu: number;
  /** In MiB. */
  memory: number;
  env: Record<string, string>;
  secrets: ServiceSecret[];
  volumes: ServiceVolume[];
  healthCheck?: ServiceHealthCheck;
};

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
  return {
    ...(input.driver === 'docker'
      ? { driver: 'docker', image, command: command || undefined }
      : { driver: 'exec', command: command ?? '' }),
    ...placement,
    name,
    namespace,
    owner,
    declaredIn: input.declaredIn,
    args: args.length > 0 ? args : undefined,
    ports,
    cpu,
    memory,
    env: Object.fromEntries(
      input.env.map(variable => [variable.name, variable.value]),
    ),
    secrets,
    healthCheck: healthCheckOf(input.healthCheck),
  };
}

export function healthCheckOf({
  port,
  path,
}: NomadJobCreateInput['healthCheck'] = {}): ServiceHealthCheck | undefined {
  if (!port) {
    return undefined;
  }
  return path ? { type: 'http', port, path } : { type: 'tcp', port };
}
