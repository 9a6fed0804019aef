import { kubectl } from '../../commandLines';
import { repoPath } from '../../locations';
import { waitFor } from '../../waitFor';
import { Tenant } from './createTenant';

const guard = (path = '') => repoPath(`deploy/kubernetes/guard/${path}`);
const APPLY = ['apply', '--server-side', '--force-conflicts', '-f'];
const COMMANDS = {
  enforcing: [...APPLY, guard()],
  'warn-only': [...APPLY, guard('policies.yaml'), '-f', guard('warn-only')],
  removed: ['delete', '--ignore-not-found', '-f', guard()],
};

/** Changes the sandbox's guard, and waits until the API server treats the tenant accordingly. */
export async function setGuard(state: keyof typeof COMMANDS, tenant: Tenant) {
  await kubectl(COMMANDS[state]);

  const tryPod = (spec: object) =>
    tenant.api.send('POST', `${tenant.path}/pods?dryRun=All`, {
      metadata: { name: 'probe' },
      spec: { containers: [{ name: 'probe', image: 'probe' }], ...spec },
    });
  await waitFor(`the guard to be ${state}`, async () => {
    const replies = await Promise.all([
      tryPod({ tolerations: [{ operator: 'Exists' }] }),
      tryPod({ nodeName: 'special-1' }),
      tenant.api.send('PATCH', `${tenant.path}?dryRun=All`, {
        metadata: { labels: { 'berth/pool': 'probe' } },
      }),
    ]);
    return replies.every(({ status }) =>
      state === 'enforcing' ? status === 403 : status < 300,
    );
  });
}
