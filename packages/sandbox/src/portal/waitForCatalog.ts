import { NotFoundError } from '@backstage/errors';
import { ApiClient } from '../ApiClient';
import { CSI_VOLUME_COUNT } from '../nomad/seedCsi';
import { Connection } from '../readConnection';
import { waitFor } from '../waitFor';
import { DEMO_USERS, fetchDemoToken } from './fetchDemoToken';

/** Waits until the catalog holds the demo users and what Berth found. */
export async function waitForCatalog(
  address: string,
  { nomad, kubernetes }: Partial<Connection>,
): Promise<void> {
  const atLeast: Record<string, number> = {
    // A token names its user's groups, so these must be in before a sign-in.
    'kind=user,relations.memberOf': DEMO_USERS.length,
    'kind=component': 1,
    'kind=template': 1,
    ...(kubernetes && { 'spec.type=kubernetes-volume-claim': 1 }),
    ...(nomad && {
      'spec.type=nomad-csi-volume': CSI_VOLUME_COUNT,
      'spec.type=nomad-autoscaler-pool': 1,
    }),
  };
  await waitFor(
    'the catalog to fill',
    async () => {
      const token = await fetchDemoToken('operator', address);
      const portal = new ApiClient({ address, token });
      for (const [filter, count] of Object.entries(atLeast)) {
        const { totalItems } = await portal.request<{ totalItems: number }>(
          'GET',
          `/api/catalog/entities/by-query?limit=1&filter=${encodeURIComponent(filter)}`,
        );
        if (totalItems < count) {
          throw new NotFoundError(
            `${totalItems} of ${count} entities match ${filter}`,
          );
        }
      }
      return true;
    },
    { intervalMs: 1000 },
  );
}
