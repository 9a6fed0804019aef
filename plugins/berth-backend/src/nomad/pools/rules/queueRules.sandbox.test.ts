import { randomUUID } from 'node:crypto';
import { createNomadToken, nomadCli } from '@berth/sandbox';
import { runFix } from '../../../__testUtils__/runFix';
import { policyText, targetValue } from '../__testUtils__/policyText';
import {
  editAsTold,
  followPools,
  poolJobs,
} from '../__testUtils__/sandboxPools';

jest.setTimeout(60_000);

const suffix = randomUUID().slice(0, 8);
const [SLEEPING, UNSCALED] = [`sleeping-${suffix}`, `unscaled-${suffix}`];
const staticIn = datacenter =>
  `node_class = "static"\ndatacenter = "${datacenter}"`;
const toZero = (name, target) =>
  policyText({
    name,
    head: 'enabled = true\nmin = 0\nmax = 5',
    target,
    checks: targetValue(10, '', 'source = "prometheus"\nquery = "depth"'),
  });

const jobs = poolJobs();
const { admin } = jobs;
const scale = (job, count) =>
  nomadCli(['job', 'scale', '-namespace=team-a', '-detach', job, `${count}`]);
let berth;

beforeAll(async () => {
  for (const Name of [SLEEPING, UNSCALED]) {
    await admin.request('PUT', '/v1/node/pools', { Name });
  }
  await jobs.autoscaler({
    busy: policyText({ name: 'busy', target: staticIn('prod1') }),
    calm: policyText({ name: 'calm', target: staticIn('prod4') }),
    asleep: toZero('asleep', `node_pool = "${SLEEPING}"`),
  });
  berth = followPools();
});
afterAll(async () => {
  await Promise.all([berth.stop(), jobs.stop()]);
  for (const name of [SLEEPING, UNSCALED]) {
    await admin.request('DELETE', `/v1/node/pool/${name}`);
  }
});

describe('work that is queued', () => {
  it('fails a pool at 60% that would stay as it is, until its target is lowered as told', async () => {
    const { nodes } = await berth.expectPool('busy', {
      health: 'working',
      queued: { allocations: 0 },
    });
    // nomad-apm measures the whole class, which also has the node of prod4.
    const [other] = (await berth.expectPool('calm', {})).nodes;
    const { capacity, allocated } = nodes[0];
    const cpu = 0.6 * capacity.cpu - allocated.cpu;
    const percent =
      (100 * (0.6 * capacity.cpu + other.allocated.cpu)) /
      (capacity.cpu + other.capacity.cpu);
    const head = 'datacenters = ["prod1"]';
    const job = await jobs.work({ head, count: 4, cpu });

    const pool = await berth.expectPool('busy', {
      health: 'failing',
      codes: ['work-queued'],
      queued: { allocations: 3, cpu: 3 * cpu },
      estimate: {
        reason: `At ${Number(percent.toFixed(1))}% CPU on all nodes of the class static against a target of 70%, this pool would stay at 1 node. It has 3 queued allocations, which nomad-apm does not count.`,
      },
      waitingConsumers: [{ name: job, steps: [{ state: 'failed' }, {}] }],
    });
    const finding = pool.finding('work-queued');
    expect(finding.summary).toBe(
      `3 allocations of ${job} are queued for CPU in busy, and nomad-apm does not count queued work, so the pool would not grow.`,
    );
    await berth.expectPool('calm', { health: 'working', codes: [] });
    await berth.expectPool('workers', { health: 'working', codes: [] });
    await berth.expectPool('default', { health: 'starting', codes: [] });

    const hidden = await berth.expectPool(
      'busy',
      { codes: ['work-queued'] },
      ({ type }) => type !== 'nomad-job',
    );
    expect(JSON.stringify(hidden)).not.toMatch(new RegExp(`${job}|team-a`));

    const [, target] = /to (\d+) or less/.exec(finding.fix.description);
    await editAsTold(finding, '70', target);
    await berth.expectPool('busy', {
      health: 'starting',
      codes: [],
      estimate: { direction: 'up', count: 2 },
    });

    await scale(job, 2);
    await berth.expectPool('busy', { queued: { allocations: 1 } });
    await scale(job, 1);
    await berth.expectPool('busy', {
      health: 'working',
      queued: { allocations: 0 },
    });
  });

  it('wakes a pool that had scaled to zero, with no alarm while a node may come', async () => {
    await berth.expectPool('asleep', {
      health: 'idle',
      healthSummary: 'It has no nodes, and nothing is queued.',
      codes: [],
    });
    await berth.expectPool(SLEEPING, { health: 'idle' });
    const job = await jobs.work({
      head: `node_pool = "${SLEEPING}"`,
      count: 2,
    });
    const waiting = {
      health: 'starting',
      healthSummary: `2 allocations of ${job} are queued for a node.`,
      codes: [],
    };
    await berth.expectPool('asleep', waiting);
    await berth.expectPool(SLEEPING, waiting);
  });

  it('fails a node pool that nothing scales, and the command prints why', async () => {
    const job = await jobs.work({ head: `node_pool = "${UNSCALED}"` });
    const pool = await berth.expectPool(UNSCALED, {
      health: 'failing',
      codes: ['node-pool-full'],
    });
    expect(pool.finding('node-pool-full').fix.description).toContain(
      `has no nodes. Start a client with node_pool = "${UNSCALED}", or run the job in another node pool.`,
    );
    expect(await runFix(pool.finding('node-pool-full'))).toContain(
      'No nodes were eligible for evaluation',
    );
    await scale(job, 0);
    await berth.expectPool(UNSCALED, { health: 'idle', codes: [] });
  });

  it('is no reason to grow when it fits no node, and the command prints why', async () => {
    const head = 'node_pool = "dynamic-workers"';
    const job = await jobs.work({ head, cpu: 2500 });
    const pool = await berth.expectPool('workers', {
      health: 'starting',
      codes: ['work-too-large'],
      queued: { allocations: 0 },
    });
    expect(await runFix(pool.finding('work-too-large'))).toContain(
      'Dimension "cpu" exhausted on 2 nodes',
    );
    await scale(job, 0);
    await berth.expectPool('workers', { health: 'working', codes: [] });
  });

  it('cannot be ruled out with a token that may not read every namespace', async () => {
    const { secret } = await createNomadToken(
      admin,
      `namespace "platform" { capabilities = ["list-jobs", "read-job"] }
       node { policy = "read" }
       node_pool "*" { policy = "read" }`,
    );
    const weak = followPools({ tokenFile: undefined, token: secret });
    const unknown = {
      health: 'unknown',
      healthSummary: expect.stringMatching(
        /token lacks .*(read-job|list-jobs)/,
      ),
    };
    try {
      await weak.expectPool('workers', {
        ...unknown,
        queued: undefined,
        nodes: [{}, {}],
      });
      await weak.expectPool('dynamic-workers', unknown);
    } finally {
      await weak.stop();
    }
  });
});

describe('a pool whose only node is ineligible', () => {
  it('fails until the command has run', async () => {
    const { nodes } = await berth.expectPool('calm', { health: 'working' });
    const setEligibility = Eligibility =>
      admin.request('POST', `/v1/node/${nodes[0].id}/eligibility`, {
        Eligibility,
      });
    await setEligibility('ineligible');
    try {
      const pool = await berth.expectPool('calm', {
        health: 'failing',
        codes: ['pool-unschedulable'],
      });
      await runFix(pool.finding('pool-unschedulable'));
      await berth.expectPool('calm', { health: 'working', codes: [] });
    } finally {
      await setEligibility('eligible');
    }
  });
});
