import {
  berthResourceCreatePermission,
  CinderPluginRenderInput,
  cinderPluginRenderOperation,
} from '@berth/backstage-plugin-berth-common';
import { Operation } from '../Operation';
import { cinderFiles } from './cinderFiles';

/** The files come from the input alone, so they tell nothing of a cluster, not even that it exists. */
export const renderCinderPlugin: Operation<CinderPluginRenderInput> = {
  definition: cinderPluginRenderOperation,

  async plan(input, { authorize }) {
    const { cluster, namespace, owner } = input;
    await authorize({
      permission: berthResourceCreatePermission,
      subject: { type: 'nomad-csi-plugin', cluster, namespace, owner },
    });
    return { checks: [], render: () => cinderFiles(input) };
  },
};
