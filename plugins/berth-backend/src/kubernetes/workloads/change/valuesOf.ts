import { ChangeableValues } from '@berth/backstage-plugin-berth-node';
import { amountsOf } from '../../client/amountsOf';
import { withoutLogins } from '../../sync/collections/workloadStatus';
import { workloadPorts } from '../../sync/collections/workloadVolumes';
import { paramOf, Program, programOf, volumesOf } from '../StoredServer';
import { ServerObjects } from './changeServer';

/** What an update can change about a server, as a dry run shows it. */
export function valuesOf({ server, service }: ServerObjects): ChangeableValues {
  const { image, args, env = [], resources } = programOf(server);
  const git = server.kind === 'Workload' ? server.spec.source?.git : undefined;
  const ports =
    server.kind === 'Workload'
      ? workloadPorts(paramOf(server, 'ports'))
      : service?.spec.ports?.map(each => ({
          ...each,
          containerPort: each.targetPort,
        }));
  return {
    Image: image,
    Source:
      git &&
      `${withoutLogins(git.url)} at ${Object.values(git.ref ?? {}).join(' ')}`,
    Arguments: args?.length ? { secret: JSON.stringify(args) } : undefined,
    Ports: ports
      ?.map(
        ({ name, port, containerPort = port }) =>
          `${port}${containerPort === port ? '' : `:${containerPort}`} (${name})`,
      )
      .join(', '),
    ...amountsOf(resources?.requests, 'request'),
    ...amountsOf(resources?.limits, 'limit'),
    ...Object.fromEntries([
      ...env.map(variable => [`Variable ${variable.name}`, valueOf(variable)]),
      ...volumesOf(server).map(({ claimName, mountPath }) => [
        `Volume at ${mountPath}`,
        `the claim ${claimName}`,
      ]),
    ]),
  };
}

function valueOf({
  value = '',
  valueFrom,
}: NonNullable<Program['env']>[number]) {
  const { secretKeyRef, configMapKeyRef } = valueFrom ?? {};
  const source = secretKeyRef ?? configMapKeyRef;
  return source
    ? `the key ${source.key} of the ${secretKeyRef ? 'Secret' : 'ConfigMap'} ${source.name}`
    : { secret: JSON.stringify(valueFrom ?? value) };
}
