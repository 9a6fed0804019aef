import { isDeepStrictEqual } from 'node:util';
import { StandIn } from '../StandIn';
import { deliver } from './deliver';
import { statusOf } from './statusOf';
import { Workload } from './Workload';

const deliveredGenerations = new Map<string, number | undefined>();

/** Plays Cartographer and kapp for `server-with-volumes`. It builds nothing and runs no template. */
export const supplyChain: StandIn<Workload> = {
  collection: `/apis/carto.run/v1alpha1/workloads?labelSelector=${encodeURIComponent('apps.tanzu.vmware.com/workload-type=server-with-volumes')}`,
  async reconcile(workload, api) {
    const { name, namespace, uid, generation } = workload.metadata;
    const status = statusOf(workload);
    // As on TAP, the status is about the configuration, and does not tell of a delivery that fails.
    if (!isDeepStrictEqual(workload.status, status)) {
      await api.request(
        'PATCH',
        `/apis/carto.run/v1alpha1/namespaces/${namespace}/workloads/${name}/status`,
        { status },
      );
    }
    const ready = status.conditions.every(each => each.status === 'True');
    if (ready && deliveredGenerations.get(uid) !== generation) {
      await deliver(workload, api);
      deliveredGenerations.set(uid, generation);
    }
  },
};
