import {
  AutoscalerRenderInput,
  autoscalerRenderOperation,
  berthResourceCreatePermission,
} from '@berth/backstage-plugin-berth-common';
import { Operation } from '../Operation';
import { autoscalerFiles } from './autoscalerFiles';

/** The files come from the input alone, so they tell nothing of a cluster, not even that it exists. */
export const renderAutoscaler: Operation<AutoscalerRenderInput> = {
  definition: autoscalerRenderOperation,

  async plan(input, { authorize }) {
    const { cluster, namespace, owner } = input;
    await authorize({
      permission: berthResourceCreatePermission,
      subject: { type: 'nomad-autoscaler-pool', cluster, namespace, owner },
    });
    return { checks: [], render: () => autoscalerFiles(input) };
  },
};
