import { ConflictError, NotFoundError } from '@backstage/errors';
import { ResourcePermission } from '@backstage/plugin-permission-common';
import { NomadPlace } from '@berth/backstage-plugin-berth-common';
import { Caller } from '@berth/backstage-plugin-berth-node';
import { unescapeTemplate } from '../hcl/writeHcl';
import { Service, serviceOf, WireService } from '../sync/collections/serviceOf';
import { OpenNamespace, ownersOnly } from '../volumes/operations/OwnedVolumes';
import { ServiceJobSpec, ServiceVolume } from './ServiceJobSpec';
import { readSecretEnvLine } from './taskTemplates';

/** A job as Nomad has it. It holds passwords, so it is only ever sent back. */
export type WireStoredJob = WireService & {
  Region: string;
  Namespace: string;
  Datacenters: string[];
  NodePool: string;
  Stop: boolean;
  Version: number;
  JobModifyIndex: number;
  TaskGroups: Array<{
    Volumes: Record<
      string,
      { AccessMode: string; AttachmentMode: string; ReadOnly: boolean }
    >;
    Services: Array<{
      Checks: Array<{ PortLabel: string; Path: string }> | null;
    }> | null;
    Tasks: Array<{
      Driver: string;
      Env: Record<string, string> | null;
      Resources: { CPU: number; MemoryMB: number };
      Templates: Array<{ DestPath: string; EmbeddedTmpl: string }> | null;
    }>;
  }>;
};

/** The service that an input names, if the caller and Berth may both change it. */
export async function findService(
  input: NomadPlace & { name: string },
  permission: ResourcePermission,
  { open, caller }: { open: OpenNamespace; caller: Caller },
) {
  const { name, cluster, namespace } = input;
  const volumes = await open(input);
  const job = await volumes.target.reader.findJob<WireStoredJob>(
    namespace,
    name,
  );
  const service = job && serviceOf(job);
  // A stranger gets the same refusal whether or not the job exists.
  const owner = await volumes.ownerOfJob(service?.recordedOwner);
  await caller.require({
    permission,
    subject: { type: 'nomad-service', cluster, namespace, owner },
    refusal: ownersOnly(`the service ${name}`, permission),
  });
  if (!job) {
    throw new NotFoundError(
      `name: The namespace ${namespace} has no job ${name}.`,
    );
  }
  if (!service) {
    throw new ConflictError(
      `Berth did not make the job ${name}, and so leaves it alone. Change it where it is declared.`,
    );
  }
  if (service.declaredBy) {
    throw new ConflictError(
      `The job ${name} is deployed from ${service.declaredBy}, which would undo a change. Make the change there.`,
    );
  }
  return { volumes, job, service };
}

/** The inverse of `renderServiceJob`. It drops what that would not write, so have Nomad compare the two. */
export function specOfJob(
  job: WireStoredJob,
  service: Service,
): ServiceJobSpec {
  const [group] = job.TaskGroups;
  const [task] = group.Tasks;
  const { image, command, args } = task.Config ?? {};
  const check = group.Services?.[0]?.Checks?.[0];
  const linesOf = (path: string) =>
    task.Templates?.find(
      ({ DestPath }) => DestPath === path,
    )?.EmbeddedTmpl.split('\n') ?? [];
  const literal = linesOf('local/literal.env').flatMap(line => {
    const [, name, value] =
      /^(\w+)=("(?:[ !#-[\]-~]|\\["\\bfnrt]|\\u[\da-f]{4})*")$/.exec(line) ??
      [];
    return name ? [[name, JSON.parse(value)]] : [];
  });
  return {
    ...(task.Driver === 'exec'
      ? { driver: 'exec', command: unescape(command) }
      : {
          driver: 'docker',
          image: unescape(image),
          command: unescape(command) || undefined,
        }),
    args: Array.isArray(args) ? args.map(unescape) : undefined,
    name: job.ID,
    namespace: job.Namespace,
    region: job.Region,
    owner: service.recordedOwner,
    datacenters: job.Datacenters,
    nodePool: job.NodePool,
    ports: service.ports,
    cpu: task.Resources.CPU,
    memory: task.Resources.MemoryMB,
    env: { ...task.Env, ...Object.fromEntries(literal) },
    secrets: linesOf('secrets/variables.env').flatMap(
      line => readSecretEnvLine(line) ?? [],
    ),
    volumes: service.mounts.map(({ name, type, source, mountPath }) => {
      const { AccessMode, AttachmentMode, ReadOnly } = group.Volumes[name];
      return {
        type,
        source,
        mountPath,
        accessMode: AccessMode || undefined,
        attachmentMode: AttachmentMode || undefined,
        readOnly: ReadOnly,
      } as ServiceVolume;
    }),
    healthCheck:
      check &&
      (check.Path
        ? { type: 'http', port: check.PortLabel, path: check.Path }
        : { type: 'tcp', port: check.PortLabel }),
  };
}

// A task's config is stored with one level of escaping left, for the client.
function unescape(text: unknown): string {
  return unescapeTemplate(String(text ?? ''));
}
