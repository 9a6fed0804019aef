import {
  WorkloadCreateInput,
  workloadCreateOperation,
} from '@berth/backstage-plugin-berth-common';
import { workloadManifest } from '../../kubernetes/write/workloadManifest';
import { authorizeInNamespace } from '../kubernetes/authorizeInNamespace';
import { readBack } from '../kubernetes/readBack';
import { rehearse } from '../kubernetes/rehearse';
import { Operation } from '../Operation';
import { toYaml } from '../toYaml';
import { componentEntity } from './componentEntity';
import { workloadChecks } from './workloadChecks';

export const createWorkload: Operation<WorkloadCreateInput> = {
  definition: workloadCreateOperation,

  async plan(input, context) {
    const { cluster, namespace, owner } = input;
    await authorizeInNamespace(
      { type: 'tap-workload', cluster, namespace, owner },
      context,
    );
    const target = context.kubernetes.get(cluster);
    const workload = workloadManifest(input);

    if (input.mode === 'render') {
      const { system } = context.config.ownership.resolve(input);
      return {
        checks: workloadChecks({ input, workload, target }),
        render: () => [
          { path: 'config/workload.yaml', content: toYaml(workload) },
          {
            path: 'catalog-info.yaml',
            content: toYaml(componentEntity(input, system)),
          },
        ],
      };
    }

    const writer = target.writerFor(namespace);
    return {
      checks: workloadChecks({ input, workload, target, writer }),
      rehearse: async () => [await rehearse(writer, workload)],
      apply: async () => ({ changed: await writer.ensure(workload) }),
      readBack: () => readBack(writer, [workload]),
    };
  },
};
