import { parseEntityRef } from '@backstage/catalog-model';
import {
  ProjectCreateInput,
  projectCreateOperation,
} from '@berth/backstage-plugin-berth-common';
import { KubernetesNodePoolConfig } from '../../config/readNodePools';
import { ClusterReader } from '../../kubernetes/write/ClusterReader';
import { formatSelector } from '../../kubernetes/write/formatSelector';
import { projectManifests } from '../../kubernetes/write/projectManifests';
import { vacancyCheck } from '../kubernetes/vacancyCheck';
import { Operation } from '../Operation';
import { Check } from '../runChecks';
import { toYaml } from '../toYaml';
import { authorizeProject } from './authorizeProject';
import { projectWritePlan } from './projectWritePlan';

export const createProject: Operation<ProjectCreateInput> = {
  definition: projectCreateOperation,

  async plan(input, context) {
    const pool = await authorizeProject(input, context);
    const { config, reader, writerFor } = context.kubernetes.get(input.cluster);
    const writer = input.mode === 'apply' ? writerFor(input.name) : undefined;
    const { ref } = context.caller;
    const project = {
      input,
      pool,
      flavour: await reader.flavour(),
      groupMapping: config.groupMapping,
      requester: ref.startsWith('user:') ? parseEntityRef(ref).name : ref,
    };
    const manifests = projectManifests(project);
    const checks = [
      vacancyCheck('name', manifests.namespace, writer ?? reader),
      poolCheck(pool, reader),
    ];

    if (writer) {
      return projectWritePlan({
        project: { ...project, manifests },
        writer,
        checks,
      });
    }
    const { namespace, bounds, admins } = manifests;
    return {
      checks,
      render: () => [
        {
          path: `projects/${input.name}.yaml`,
          content: [namespace, ...bounds, admins].map(toYaml).join('---\n'),
        },
      ],
    };
  },
};

function poolCheck(
  pool: KubernetesNodePoolConfig,
  reader: ClusterReader,
): Check {
  return {
    name: 'node-pool',
    async run() {
      const count = await reader.countNodes(pool.selector);
      return count > 0
        ? { message: `Nodes in the pool ${pool.name}: ${count}.` }
        : {
            failure: 'invalid',
            message: `No node has the labels ${formatSelector(pool.selector)}, so no pod of the project could run. Have nodes added to the pool ${pool.name}.`,
          };
    },
  };
}
