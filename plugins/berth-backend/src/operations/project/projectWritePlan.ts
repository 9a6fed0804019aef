import { OperationCheck } from '@berth/backstage-plugin-berth-common';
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

/** Makes a project in the order that keeps it safe: admins come last, once it is confined and limited. */
export async function projectWritePlan(options: {
  project: Project & { manifests: ProjectManifests };
  writer: ClusterWriter;
  checks: Check[];
}): Promise<WritePlan> {
  const { project, writer, checks } = options;
  const { namespace, quota, admins } = project.manifests;
  const ownRights = writerBindingManifest(project, await writer.account());
  const afterProof = quota ? [quota, admins] : [admins];

  return {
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
          'Confinement, quota and admins can only be tried once the project exists.',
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
