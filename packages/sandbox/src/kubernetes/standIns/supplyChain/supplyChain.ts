import { isDeepStrictEqual } from 'node:util';
import { ApiClient } from '../../../ApiClient';
import { KubernetesObject, StandIn } from '../StandIn';
import { deliver } from './deliver';
import { statusOf, statusWithoutAccount, statusWithoutChain } from './statusOf';
import { TEMPLATES } from './storageOf';
import { paramsOf, Workload } from './Workload';

const API = '/apis/carto.run/v1alpha1';

interface SupplyChain extends KubernetesObject {
  spec: {
    selector?: Record<string, string>;
    selectorMatchExpressions?: Array<{ key: string; values?: string[] }>;
    resources?: Array<{ templateRef?: { name?: string } }>;
  };
}

const deliveredGenerations = new Map<string, number | undefined>();

/** Plays Cartographer and kapp for `server-with-volumes`. It builds nothing and runs no template. */
export const supplyChain: StandIn<Workload> = {
  collection: `${API}/workloads?labelSelector=${encodeURIComponent('apps.tanzu.vmware.com/workload-type=server-with-volumes')}`,
  async reconcile(workload, api) {
    const { namespace, uid, generation } = workload.metadata;
    const chains = await chainsOf(workload, api);
    if (chains.length !== 1) {
      await report(workload, statusWithoutChain(workload, chains.length), api);
      return;
    }
    const account = workload.spec.serviceAccountName;
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}`;
    if (account && (await api.send('GET', path)).status === 404) {
      await report(workload, statusWithoutAccount(workload), api);
      return;
    }
    const [{ metadata, spec }] = chains;
    // The seeded chain stands for both templates, so that the demo shows each.
    const recipe =
      paramsOf(workload).berthStorage ||
      spec.resources?.some(
        ({ templateRef }) => templateRef?.name === TEMPLATES.berth,
      )
        ? 'berth'
        : 'usual';
    const status = statusOf(workload, metadata.name, recipe);
    // As on TAP, the status is about the configuration, and does not tell of a delivery that fails.
    await report(workload, status, api);
    const ready = status.conditions.every(each => each.status === 'True');
    if (ready && deliveredGenerations.get(uid) !== generation) {
      await deliver(workload, recipe, api);
      deliveredGenerations.set(uid, generation);
    }
  },
};

/** Of the chains whose terms all hold, those with the most terms. It knows labels and the operator `In`. */
async function chainsOf({ metadata }: Workload, api: ApiClient) {
  const { labels = {} } = metadata;
  const { items } = await api.request<{ items: SupplyChain[] }>(
    'GET',
    `${API}/clustersupplychains`,
  );
  const scores = items.map(({ spec }) => {
    const terms = [
      ...Object.entries(spec.selector ?? {}).map(
        ([key, value]) => labels[key] === value,
      ),
      ...(spec.selectorMatchExpressions ?? []).map(({ key, values }) =>
        values?.includes(labels[key]),
      ),
    ];
    return terms.every(Boolean) ? terms.length : 0;
  });
  return items.filter((_, index) => scores[index] === Math.max(1, ...scores));
}

async function report(workload: Workload, status: object, api: ApiClient) {
  const { name, namespace } = workload.metadata;
  // What is stored has no undefined fields.
  if (!isDeepStrictEqual(workload.status, JSON.parse(JSON.stringify(status)))) {
    const path = `${API}/namespaces/${namespace}/workloads/${name}/status`;
    await api.request('PATCH', path, { status });
  }
}
