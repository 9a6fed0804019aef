import { seedPath } from '../../locations';
import { waitFor } from '../../waitFor';
import { runStandIns } from '../standIns/runStandIns';
import { startEmptyCluster } from '../startEmptyCluster';
import { kappController, stepRunner } from './stepStandIns';

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

/** The kinds that Cartographer watches, beyond those of the seed. */
const KINDS = [
  'ClusterDeploymentTemplate',
  'ClusterImageTemplate',
  'ClusterRunTemplate',
  'ClusterSourceTemplate',
  'ClusterTemplate',
  'Deliverable',
  'Runnable',
];

/**
 * Starts one more cluster, with the real `cartographer`, `ytt` and `kapp` of PATH in place of the stand-in
 * supply chain. Cartographer takes every Workload that it sees, so it cannot share the sandbox's cluster.
 */
export async function startCartographer() {
  const cluster = await startEmptyCluster();
  const { url, caFile, kubeconfig, run, admin, shell, stop } = cluster;
  try {
    for (const definition of [
      ...KINDS.map(kind => definitionOf('carto.run', kind)),
      definitionOf('sandbox.berth', 'Step'),
    ]) {
      await admin.request('POST', DEFINITIONS, definition);
    }
    await shell(
      `kubectl apply -f "$1/cluster/cartographer-crds.yaml" -f deploy/kubernetes -f "$1/company/teams.yaml"
      kubectl wait --for=condition=Established customresourcedefinitions --all
      kubectl apply -f "$1/cartographer/roles.yaml" -f "$1/cartographer/templates.yaml"`,
      seedPath('kubernetes'),
    );
    await waitFor('the controller manager', () =>
      admin.request('GET', '/api/v1/namespaces/team-a/serviceaccounts/default'),
    );
    // It listens on no port unless given --cert-dir, --metrics-port or --pprof-port, and then on every address.
    run.serve({
      name: 'cartographer',
      command: 'cartographer',
      args: [`--kubeconfig=${kubeconfig}`],
    });
    runStandIns(admin, run, [stepRunner, kappController(run, cluster)]);
    const tokenOf = async (account: string) =>
      (await shell('kubectl -n berth create token "$1"', account)).trim();
    const readToken = await tokenOf('berth-reader');
    const writeToken = await tokenOf('berth-writer');
    return { url, caFile, admin, shell, readToken, writeToken, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function definitionOf(group: string, kind: string) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: kind.startsWith('Cluster') ? 'Cluster' : 'Namespaced',
      names: { kind, plural },
      versions: [
        {
          name: 'v1alpha1',
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}
