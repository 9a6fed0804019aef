import { nomadCli } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { runFix } from '../../../__testUtils__/runFix';
import {
  checkText,
  policyText,
  targetValue,
  threshold,
} from '../__testUtils__/policyText';
import {
  AGENT_ERROR,
  editAsTold,
  followPools,
  poolJobs,
} from '../__testUtils__/sandboxPools';

jest.setTimeout(60_000);

const PROD1 = 'node_class = "static"\ndatacenter = "prod1"';
const WORKERS = 'node_class = "dynamic"';
const bounds = (min, max) => `enabled = true\nmin = ${min}\nmax = ${max}`;
const fixed = value => checkText('n', 'fixed-value', `value = ${value}`);
const lowAndHigh = head =>
  threshold('high', 'lower_bound = 80\ndelta = 1', head) +
  threshold('low', 'upper_bound = 30\ndelta = -1', head);
const pace = cooldown =>
  `cooldown = "${cooldown}"\nevaluation_interval = "100ms"\n${targetValue(70)}`;

/** A finding, a policy that has it, the words of its fix, and the edit that they ask for. */
const FLAWS = [
  [
    'scale-in-outvoted',
    { checks: lowAndHigh() },
    'Give the checks high and low the same group, such as group = "load"',
    ['query', 'group = "load"\nquery'],
  ],
  [
    'check-never-fires',
    { checks: checkText('up', 'threshold', 'lower_bound = 80\ndelta = 1') },
    'Set within_bounds_trigger = 1',
    ['delta', 'within_bounds_trigger = 1\ndelta'],
  ],
  [
    'check-cannot-run',
    { target: 'datacenter = "prod1"' },
    'add that node_class to the target',
    ['datacenter', 'node_class = "static"\ndatacenter'],
  ],
  [
    'target-unreachable',
    { checks: targetValue(100) },
    'a percentage such as 70',
    ['100', '70'],
  ],
  [
    'pool-cannot-grow',
    {
      head: bounds(0, 5),
      target: 'node_class = "nobody"',
      checks: threshold(
        'up',
        'lower_bound = 1\npercentage = 50',
        'source = "prometheus"\nquery = "depth"',
      ),
    },
    'Replace its percentage with delta = 1',
    ['percentage = 50', 'delta = 1'],
  ],
  [
    'pool-fixed-size',
    { head: bounds(1, 1) },
    'raise max',
    ['max = 1', 'max = 3'],
  ],
  [
    'pool-at-maximum',
    { head: bounds(1, 2), target: WORKERS },
    'raise max',
    ['max = 2', 'max = 3'],
  ],
  [
    'policy-disabled',
    { head: 'max = 5' },
    'Set enabled = true',
    ['max', 'enabled = true\nmax'],
  ],
  [
    'policy-dry-run',
    { target: `${PROD1}\ndry-run = "true"` },
    'Remove dry-run',
    ['dry-run = "true"', ''],
  ],
  [
    'policy-unreadable',
    { head: `${bounds(1, '= 5')}` },
    'Correct it',
    ['= =', '='],
  ],
];

const jobs = poolJobs();
const policies = all =>
  Object.fromEntries(
    Object.entries(all).map(([name, parts]) => [
      name,
      policyText({ name, target: PROD1, ...parts }),
    ]),
  );
let berth;

beforeAll(async () => {
  await Promise.all([
    jobs.autoscaler(policies(Object.fromEntries(FLAWS))),
    jobs.autoscaler(
      policies({
        grouped: { checks: lowAndHigh('group = "load"') },
        stalled: { target: WORKERS, checks: pace('100ms') },
        patient: { target: WORKERS, checks: pace('10m') },
        empty: { target: 'node_class = "statik"' },
      }),
    ),
    jobs.autoscaler(policies({ orphan: {} }), { count: 0 }),
    jobs.autoscaler(
      policies({
        first: {
          target: 'node_class = "static"\ndatacenter = "prod4"',
          checks: fixed(1),
        },
        second: {
          target: 'datacenter = "prod4"\nnode_pool = "default"',
          checks: fixed(1),
        },
      }),
    ),
  ]);
  berth = followPools();
});
afterAll(() => Promise.all([berth.stop(), jobs.stop()]));

describe('a policy on the sandbox', () => {
  it('fails when its low and high checks have no group, and works when they have one', async () => {
    const pool = await berth.expectPool('scale-in-outvoted', {
      health: 'failing',
      codes: ['scale-in-outvoted'],
    });
    expect(pool.finding('scale-in-outvoted').summary).toContain(
      'asks for no change, which outvotes scaling in',
    );
    await berth.expectPool('grouped', {
      codes: [],
      health: 'working',
      healthSummary:
        '1 node is ready, and nothing is queued. The autoscaler is running.',
    });
  });

  it('should have scaled after three cooldowns, and the command prints why it has not', async () => {
    const pool = await berth.expectPool('stalled', {
      health: 'failing',
      codes: ['pool-stalled'],
    });
    const finding = pool.finding('pool-stalled');
    expect(finding.summary).toContain('grow from 2 nodes to 3');
    await eventually(async () =>
      expect(await runFix(finding)).toContain(AGENT_ERROR),
    );
    await berth.expectPool('patient', {
      health: 'working',
      codes: [],
      estimate: { direction: 'up' },
    });
  });

  it('has no nodes, and the command prints the class that they really have', async () => {
    const pool = await berth.expectPool('empty', { codes: ['pool-empty'] });
    expect(await runFix(pool.finding('pool-empty'))).toMatch(
      /prod1-1 +static /,
    );
  });

  it('has no autoscaler until its job runs one', async () => {
    const pool = await berth.expectPool('orphan', {
      codes: ['autoscaler-down'],
    });
    expect(await runFix(pool.finding('autoscaler-down'))).toContain(
      'No allocations placed',
    );
    await nomadCli([
      'job',
      'scale',
      '-namespace=platform',
      '-detach',
      pool.job.id,
      '1',
    ]);
    await berth.expectPool('orphan', { codes: [], health: 'working' });
  });

  it('shares nodes until it has a class of its own', async () => {
    const pool = await berth.expectPool('second', {
      findings: [{ code: 'pools-overlap' }],
    });
    await editAsTold(
      pool.finding('pools-overlap'),
      'node_pool',
      'node_class = "own"\nnode_pool',
    );
    await berth.expectPool('second', { nodes: [], codes: ['pool-empty'] });
    await berth.expectPool('first', { findings: [], health: 'working' });
  });

  it.each(FLAWS)(
    'loses %s when changed as told',
    async (code, _, words, edit) => {
      const pool = await berth.expectPool(code, {
        codes: expect.arrayContaining([code]),
      });
      expect(pool.finding(code).fix.description).toContain(words);
      await editAsTold(pool.finding(code), ...edit);
      await berth.expectPool(code, {
        codes: expect.not.arrayContaining([code]),
      });
    },
  );

  it('is then left with no finding', async () => {
    for (const [code] of FLAWS) {
      await berth.expectPool(code, {
        codes: [],
        health: code === 'pool-cannot-grow' ? 'idle' : 'working',
      });
    }
  });
});
