import { ConflictError, NotFoundError } from '@backstage/errors';
import { ResourcePermission } from '@backstage/plugin-permission-common';
import { Caller, Ownership } from '@berth/backstage-plugin-berth-node';
import {
  authorizeChange,
  requireOwnObject,
} from '../../change/authorizeChange';
import { ClusterEditor } from '../../client/ClusterEditor';
import { KubernetesTargets } from '../../client/KubernetesTargets';
import { LABEL_DIRECT_WORKLOAD } from '../../client/wellKnownNames';
import { findServer, serverIdentity, StoredServer } from '../StoredServer';
import { StoredService } from './changeServer';

/** The server that an input names, if the caller and Berth may both change it. */
export async function findToChange(
  input: { cluster: string; namespace: string; name: string },
  permission: ResourcePermission,
  options: { targets: KubernetesTargets; ownership: Ownership; caller: Caller },
) {
  const { cluster, namespace, name } = input;
  const target = options.targets.get(cluster);
  const server = await findServer(target.reader, input);
  await authorizeChange(
    {
      ...serverIdentity(input, server),
      noun: `the server ${name}`,
      stored: server,
    },
    permission,
    { ...options, target },
  );
  if (!server) {
    throw new NotFoundError(
      `name: The namespace ${namespace} has no server ${name}.`,
    );
  }
  const owner = requireOwnObject(server);
  // A supply chain copies the owner to its Deployment.
  if (
    server.kind === 'Deployment' &&
    server.metadata.labels?.[LABEL_DIRECT_WORKLOAD] !== name
  ) {
    throw new ConflictError(
      `Berth did not deliver the Deployment ${name} directly, and so leaves it alone. Change it where it is declared.`,
    );
  }
  const editor = target.editorFor(namespace);
  return {
    target,
    editor,
    owner,
    server,
    service: await findService(server, editor),
  };
}

/** The Service that Berth made with a Deployment. Another of that name is not its business. */
async function findService(server: StoredServer, editor: ClusterEditor) {
  const { kind, metadata } = server;
  const service =
    kind === 'Deployment'
      ? await editor.find<Pick<StoredService, 'spec'>>({
          apiVersion: 'v1',
          kind: 'Service',
          metadata,
        })
      : undefined;
  if (service?.metadata.labels?.[LABEL_DIRECT_WORKLOAD] !== metadata.name) {
    return undefined;
  }
  requireOwnObject(service);
  return service;
}
