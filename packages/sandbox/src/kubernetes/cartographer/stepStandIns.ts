import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { ApiClient } from '../../ApiClient';
import { Run } from '../../process/Run';
import { KubernetesObject, StandIn } from '../standIns/StandIn';
import { healthOfStep } from '../standIns/supplyChain/healthOfStep';

const API = '/apis/sandbox.berth/v1alpha1';
const WORKLOAD = 'carto.run/workload-name';
const STEP = 'carto.run/resource-name';

interface Step<Input = unknown> extends KubernetesObject {
  spec: { input: Input; serviceAccount?: string };
  status?: { output?: unknown; conditions: Array<{ status: string }> };
}

/** Plays what builds an image, applies conventions and publishes a configuration. */
export const stepRunner: StandIn<Step> = {
  collection: `${API}/steps`,
  async reconcile(step, api) {
    const { name, namespace, labels = {} } = step.metadata;
    const workload = await api.request<KubernetesObject>(
      'GET',
      `/apis/carto.run/v1alpha1/namespaces/${namespace}/workloads/${labels[WORKLOAD]}`,
    );
    const health = healthOfStep(labels[STEP], workload);
    const status = {
      conditions: [{ type: 'Ready', ...health }],
      ...(health.status === 'True' && { output: step.spec.input }),
    };
    if (!isDeepStrictEqual(step.status, status)) {
      const path = `${API}/namespaces/${namespace}/steps/${name}/status`;
      await api.request('PUT', path, { ...step, status });
    }
  },
};

/** Plays kapp-controller: has the real kapp deploy each published configuration, and delete one that is gone. */
export function kappController(
  run: Run,
  cluster: { url: string; caFile: string },
): StandIn {
  const deployed = new Map<string, Step<Record<string, string>>>();
  const tried = new Set<string>();

  async function kapp(api: ApiClient, step: Step, ...args: string[]) {
    const { namespace, labels = {} } = step.metadata;
    const { status } = await api.request<{ status: { token: string } }>(
      'POST',
      `/api/v1/namespaces/${namespace}/serviceaccounts/${step.spec.serviceAccount}/token`,
      { spec: {} },
    );
    const kubeconfig = join(run.dir, 'secrets/kapp.kubeconfig');
    const server = {
      server: cluster.url,
      'certificate-authority': cluster.caFile,
    };
    const name = 'kapp';
    writeFileSync(
      kubeconfig,
      stringify({
        'current-context': name,
        contexts: [{ name, context: { cluster: name, user: name, namespace } }],
        clusters: [{ name, cluster: server }],
        users: [{ name, user: { token: status.token } }],
      }),
    );
    await run.complete({
      name,
      command: 'kapp',
      args: [
        ...args,
        `--app=${labels[WORKLOAD]}.app`,
        `--kubeconfig=${kubeconfig}`,
        '--wait-check-interval=200ms',
        '--yes',
      ],
    });
  }

  return {
    // One pass for all apps, so that a deletion ends before a new app of that name begins.
    collection: '/api/v1/namespaces?fieldSelector=metadata.name%3Ddefault',
    async reconcile(_, api) {
      const { items } = await api.request<{
        items: Array<Step<Record<string, string>>>;
      }>('GET', `${API}/steps?labelSelector=${STEP}%3Dconfig-writer`);
      for (const [uid, step] of deployed) {
        if (!items.some(({ metadata }) => metadata.uid === uid)) {
          await kapp(api, step, 'delete');
          deployed.delete(uid);
        }
      }
      // Those that failed last time come last, so that none holds the others up.
      items.sort(
        (a, b) =>
          Number(tried.has(a.metadata.uid)) - Number(tried.has(b.metadata.uid)),
      );
      for (const step of items) {
        const { uid, generation } = step.metadata;
        if (
          step.status?.output &&
          deployed.get(uid)?.metadata.generation !== generation
        ) {
          const file = join(run.dir, 'delivery.yml');
          writeFileSync(file, step.spec.input['delivery.yml']);
          tried.add(uid);
          await kapp(api, step, 'deploy', `--file=${file}`, '--wait=false');
          tried.delete(uid);
          deployed.set(uid, step);
        }
      }
    },
  };
}
