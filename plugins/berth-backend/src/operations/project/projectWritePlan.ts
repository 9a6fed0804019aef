import { OperationCheck } from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { projectIdentity } from '../../kubernetes/projects/projectIdentity';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import {
  Project,
  ProjectManifests,
  writerBindingManifest,
} from '../../kubernetes/write/projectManifests';
import { readBack } from '../kubernetes/readBack';
import { rehearse } from '../kubernetes/rehearse';
import { vacancyCheck } from '../kubernetes/vacancyCheck';
import { WritePlan } from '../Operation';
import { Check } from '../runChecks';
import { proveConfinement } from './proveConfinement';

/** Makes a project in the order that keeps it safe: admins come last, once it is confined, isolated and limited. */
export async function projectWritePlan(options: {
  project: Project & { manifests: ProjectManifests };
  writer: ClusterWriter;
  checks: Check[];
}): Promise<WritePlan> {
  const { project, writer, checks } = options;
  const { namespace, bounds, admins } = project.manifests;
  const ownRights = writerBindingManifest(project, await writer.account());
  const afterProof = [...bounds, admins];
  const { cluster, name } = project.input;

  return {
    entityRef: entityRefOf(projectIdentity(cluster, name)),
    checks: [
      ...checks,
      vacancyCheck('writer-role', ownRights, writer),
      vacancyCheck('admins', admins, writer),
    ],

    async rehearse() {
      const accepted = await rehearse(writer, namespace);
      const canProbe = (await writer.inspect(ownRights)).state === 'same';
      const unproven: OperationCheck = {
        name: 'confinement',
        status: 'not-checked',
        message:
          'Confinement, and what goes in the project, can only be tried once it exists.',
      };
      return [
        accepted,
        canProbe ? await proveConfinement(project, writer) : unproven,
      ];
    },

    async apply() {
      const created = [
        await writer.ensure(namespace),
        await writer.ensure(ownRights),
      ];
      const confinement = await proveConfinement(project, writer);
      for (const manifest of afterProof) {
        created.push(await writer.ensure(manifest));
      }
      return { changed: created.includes(true), checks: [confinement] };
    },

    readBack: () => readBack(writer, [namespace, ownRights, ...afterProof]),
  };
}
