import {
  WorkloadCreateInput,
  workloadCreateOperation,
} from '@berth/backstage-plugin-berth-common';
import { directDeliveryManifests } from '../../kubernetes/write/directDelivery';
import { workloadManifest } from '../../kubernetes/write/workloadManifest';
import { componentFile } from '../componentFile';
import { authorizeInNamespace } from '../kubernetes/authorizeInNamespace';
import { Operation } from '../Operation';
import { toYaml } from '../toYaml';
import { workloadChecks } from './checks/workloadChecks';
import { workloadWritePlan } from './workloadWritePlan';

export const createWorkload: Operation<WorkloadCreateInput> = {
  definition: workloadCreateOperation,

  async plan(input, context) {
    const { cluster, namespace, owner } = input;
    await authorizeInNamespace(
      { type: 'tap-workload', cluster, namespace, owner },
      context,
    );
    const target = context.kubernetes.get(cluster);
    const manifests =
      input.delivery === 'direct'
        ? directDeliveryManifests(input)
        : [workloadManifest(input)];
    const { owner: namespaceOwner = '', writers = [] } =
      context.config.ownership.ruleFor(input) ?? {};
    const { isAdmin, memberships } = context.caller;
    const mayAdoptUnowned =
      writers.length === 0 || isAdmin || memberships.includes(namespaceOwner);
    const proposal = { input, manifests, target, mayAdoptUnowned };

    if (input.mode === 'apply') {
      return workloadWritePlan({
        ...proposal,
        writer: target.writerFor(namespace),
      });
    }
    const { system } = context.config.ownership.resolve(input);
    return {
      checks: workloadChecks(proposal),
      render: () => [
        {
          path: 'config/workload.yaml',
          content: manifests.map(toYaml).join('---\n'),
        },
        componentFile({
          ...input,
          system,
          annotations: {
            'backstage.io/kubernetes-id': input.name,
            'backstage.io/kubernetes-namespace': input.namespace,
          },
        }),
      ],
    };
  },
};
