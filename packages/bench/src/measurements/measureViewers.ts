import { NotFoundError } from '@backstage/errors';
import { ApiClient, waitFor } from '@berth/sandbox';
import { countersSince } from '../backend/Counters';
import { bareEntity } from '../bareEntity';
import { BenchBackend } from '../BenchBackend';
import { Figure, ratio } from '../Figure';
import { p95, time } from '../timing';

const VIEWERS = 100;
const MILLISECONDS = 30_000;
const JOB = 'orders-db';

const component = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: {
    name: JOB,
    annotations: { 'nomad.io/job-id': JOB, 'nomad.io/namespace': 'team-a' },
  },
  spec: { type: 'database', lifecycle: 'production', owner: 'team-a' },
};

type View = (viewer: ApiClient) => Promise<unknown[]>;

/** What a component's Storage card asks on each refresh. */
const viewStorage: View = async viewer => {
  const path = `/api/berth/v1/volumes?limit=500&entityRef=component:default/${JOB}`;
  return (await viewer.request<{ items: unknown[] }>('GET', path)).items;
};

/** What the community plugin's table of allocations asks. */
const viewAllocations: View = viewer =>
  viewer.request(
    'GET',
    `/api/nomad/v1/allocations?${new URLSearchParams({ namespace: 'team-a', filter: `JobID == "${JOB}"` })}`,
  );

export async function measureViewers(backend: BenchBackend): Promise<Figure[]> {
  const added = [bareEntity(component)];
  await backend.mutate({ type: 'delta', added, removed: [] });
  await waitFor(
    `the volumes of ${JOB}`,
    async () => (await viewStorage(backend.api)).length > 0,
  );
  // Warms both sides' code and signing keys.
  await crowd(backend, viewAllocations, 2000);
  await crowd(backend, viewStorage, 2000);

  const community = await crowd(backend, viewAllocations, MILLISECONDS);
  const before = await backend.counters();
  const berth = await crowd(backend, viewStorage, MILLISECONDS);
  const { nomadRequests } = countersSince(before, await backend.counters());
  return [
    ratio(
      `${VIEWERS} viewers, p95`,
      { berth: p95(berth.flat()), baseline: p95(community.flat()) },
      1,
    ),
    ratio(`${VIEWERS} viewers' first requests alone, p95`, {
      berth: p95(berth.map(([first]) => first)),
      baseline: p95(community.map(([first]) => first)),
    }),
    {
      work: 'Nomad requests meanwhile',
      measured: `with ${berth.flat().length} views served; the target is a minute of idling`,
      value: nomadRequests,
      unit: '',
      atMost: 30,
    },
  ];
}

/** Each new viewer's times. All ask at once, and again as soon as they are answered. */
async function crowd(backend: BenchBackend, view: View, milliseconds: number) {
  const viewers = await Promise.all(
    Array.from({ length: VIEWERS }, () => backend.signIn()),
  );
  const deadline = Date.now() + milliseconds;
  return Promise.all(
    viewers.map(async viewer => {
      const times: number[] = [];
      do {
        times.push(
          await time(async () => {
            if ((await view(viewer)).length === 0) {
              throw new NotFoundError('A viewer was shown nothing.');
            }
          }),
        );
      } while (Date.now() < deadline);
      return times;
    }),
  );
}
