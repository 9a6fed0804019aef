import { ServiceUnavailableError, toError } from '@backstage/errors';
import { OperationCheck } from '@berth/backstage-plugin-berth-common';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { formatSelector } from '../../kubernetes/write/formatSelector';
import { ignoredAdmissionPlugins } from '../../kubernetes/write/ignoredAdmissionPlugins';
import {
  Project,
  ProjectManifests,
} from '../../kubernetes/write/projectManifests';

/** A cluster accepts the annotations even when nothing acts on them, so only a pod can tell. */
export async function proveConfinement(
  project: Project & { manifests: ProjectManifests },
  writer: ClusterWriter,
): Promise<OperationCheck> {
  const { input, pool, manifests } = project;
  const name = 'confinement';
  const hasAdmins = (await writer.inspect(manifests.admins)).state !== 'absent';
  const state = `The project ${input.name} exists${hasAdmins ? '' : ', without admins'}`;

  let missing;
  try {
    missing = await ignoredAdmissionPlugins(project, writer);
  } catch (error) {
    const reason = `A trial pod was not admitted: ${toError(error).message}`;
    // A project in use may have filled its quota, which must not fail a repeat.
    if (hasAdmins) {
      return { name, status: 'not-checked', message: reason };
    }
    throw new ServiceUnavailableError(
      `${state}. Run this again to finish it. ${reason}`,
    );
  }
  if (missing.length > 0) {
    throw new ServiceUnavailableError(
      `${state}, but ${input.cluster} ignores the annotations that tie it to its nodes. Start the API server with --enable-admission-plugins=${missing.join(',')}, then run this again.`,
    );
  }
  return {
    name,
    status: 'passed',
    message: `A trial pod was given the node selector ${formatSelector(pool.selector)} and the pool's toleration.`,
  };
}
