import { generateKeyPairSync, randomUUID, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { ApiClient } from '../ApiClient';
import { freePort } from '../process/freePort';
import { Run } from '../process/Run';
import { SandboxDirectory } from '../SandboxDirectory';
import { waitFor } from '../waitFor';
import { startEtcd } from './startEtcd';

function serve(run: Run, name: string, flags: Record<string, string | number>) {
  const args = Object.entries(flags).map(([key, value]) => `--${key}=${value}`);
  run.serve({ name, command: name, args });
}

/** Starts etcd, the API server, the scheduler and the controller manager. */
export async function startControlPlane(directory: SandboxDirectory) {
  const { run } = directory;
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const tokens = {
    admin: randomUUID(),
    'system:kube-scheduler': randomUUID(),
    'system:kube-controller-manager': randomUUID(),
  };
  const users = Object.entries(tokens).map(
    ([user, token]) =>
      `${token},${user},${user}${user === 'admin' ? ',system:masters' : ''}\n`,
  );
  const signingKey = directory.write(
    'secrets/service-accounts.key',
    generateKeyPairSync('ec', { namedCurve: 'P-256' })
      .privateKey.export({ type: 'sec1', format: 'pem' })
      .toString(),
  );

  const certDir = join(directory.path, 'secrets');
  serve(run, 'kube-apiserver', {
    'etcd-servers': await startEtcd(directory),
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    // The reconciler refuses a loopback address.
    'endpoint-reconciler-type': 'none',
    'cert-dir': certDir,
    'token-auth-file': directory.write('secrets/users.csv', users.join('')),
    'authorization-mode': 'RBAC',
    'service-account-issuer': url,
    'service-account-key-file': signingKey,
    'service-account-signing-key-file': signingKey,
    'service-cluster-ip-range': '10.96.0.0/24',
    'enable-admission-plugins': 'PodNodeSelector,PodTolerationRestriction',
    // No kubelet would ever clear the not-ready taint that this one adds.
    'disable-admission-plugins': 'TaintNodesByCondition',
  });

  // The API server makes its own certificate, and appends the CA that signed it.
  const caFile = await waitFor("the API server's certificate", () => {
    const chain = readFileSync(join(certDir, 'apiserver.crt'), 'utf8');
    const ca = new X509Certificate(chain.split(/(?=-----BEGIN)/)[1]);
    return directory.write('secrets/kubernetes-ca.crt', ca.toString());
  });
  const token = tokens.admin;
  const admin = new ApiClient({ address: url, token, tls: { caFile } });
  await waitFor('the API server', () => admin.request('GET', '/readyz'));

  const kubeconfigOf = (user: keyof typeof tokens) =>
    directory.write(
      `secrets/${user.replace('system:', '')}.kubeconfig`,
      stringify({
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': 'demo-k8s',
        contexts: [
          { name: 'demo-k8s', context: { cluster: 'demo-k8s', user } },
        ],
        clusters: [
          {
            name: 'demo-k8s',
            cluster: { server: url, 'certificate-authority': caFile },
          },
        ],
        users: [{ name: user, user: { token: tokens[user] } }],
      }),
    );
  const alone = { 'leader-elect': 'false', 'secure-port': 0 };
  serve(run, 'kube-scheduler', {
    ...alone,
    kubeconfig: kubeconfigOf('system:kube-scheduler'),
  });
  serve(run, 'kube-controller-manager', {
    ...alone,
    kubeconfig: kubeconfigOf('system:kube-controller-manager'),
    'use-service-account-credentials': 'true',
    // It would declare the nodes unreachable, as they send no heartbeats.
    controllers: '*,-node-lifecycle-controller',
    // The default is a directory under /usr, which it would create.
    'flex-volume-plugin-dir': join(run.dir, 'flex-volumes'),
    'kube-api-qps': 200,
  });
  return { url, caFile, token, kubeconfig: kubeconfigOf('admin'), admin };
}
