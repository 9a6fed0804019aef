import { applyRules } from '@berth/backstage-plugin-berth-node';
import {
  checkText,
  CPU_CHECK,
  policyText,
  targetValue,
  threshold,
} from '../__testUtils__/policyText';
import { assessPool } from '../estimate/assessPool';
import { readPolicyFile } from '../policies/readPolicyFile';
import { poolRules } from '../poolTypes';

const MEMORY = 'query = "percentage-allocated_memory"';
const DEPTH = 'source = "prometheus"\nquery = "depth"';
const USAGE = 'query = "avg_cpu"';
const group = name => `group = "${name}"\n`;
const high = (head?, name = 'high') =>
  threshold(name, 'lower_bound = 70\ndelta = 1', head);
const low = (head?, name = 'low') =>
  threshold(name, 'upper_bound = 30\ndelta = -1', head);

function judge(checks, { min = 1, max = 5, size = 2, version, depth } = {}) {
  const head = `enabled = true\nmin = ${min}\nmax = ${max}`;
  const [policy] = readPolicyFile({
    name: 'p.hcl',
    text: policyText({ head, checks }),
    autoscalerVersion: version,
  }).policies;
  const queryResults = depth && new Map([['load', depth]]);
  const nodes = Array(size).fill({
    nodeClass: 'dynamic',
    status: 'ready',
    eligible: true,
    capacity: { cpu: 100, memory: 100 },
    allocated: { cpu: 50, memory: 50 },
  });
  return applyRules(poolRules, {
    resource: { id: 'workers', ...assessPool(policy, { nodes, queryResults }) },
    facts: { policy, queryResults, overlaps: [], queue: [] },
    gracePeriodElapsed: () => false,
  });
}

describe('a policy that cannot do what it seems to', () => {
  const fromZero = { min: 0, size: 0 };
  const byPercentage = threshold(
    'up',
    'lower_bound = 1\npercentage = 50',
    DEPTH,
  );

  it.each([
    ['no group', 'scale-in-outvoted', high() + low()],
    ['two groups', 'scale-in-outvoted', high(group('a')) + low(group('b'))],
    ['half a group', 'scale-in-outvoted', high() + low(group('a'))],
    [
      'a lone check that only grows',
      'scale-in-outvoted',
      targetValue(70) + high(MEMORY),
    ],
    [
      'two steps down that never hold together',
      'scale-in-outvoted',
      high(group('a')) +
        low(group('a')) +
        threshold('mid', 'lower_bound = 30\nupper_bound = 40\ndelta = -1'),
    ],
    [
      'steps to fixed sizes',
      'scale-in-outvoted',
      threshold('high', 'lower_bound = 70\nvalue = 4') +
        threshold('low', 'upper_bound = 30\nvalue = 1'),
    ],
    ['a target of 100', 'target-unreachable', targetValue(100)],
    ['a fraction', 'target-unreachable', targetValue(0.7)],
    [
      'a threshold in percent',
      'target-unreachable',
      targetValue(70, 'threshold = 5'),
    ],
    ['a query of usage', 'check-cannot-run', targetValue(70, '', USAGE)],
    [
      'a query of one class, in the form that the next release uses inside',
      'check-cannot-run',
      targetValue(
        70,
        '',
        'query = "node_percentage-allocated_cpu/node_class=a"',
      ),
    ],
    [
      'an instant nomad-apm query',
      'check-cannot-run',
      targetValue(70, '', `${MEMORY}\nquery_window = "instant"`),
    ],
    [
      'an instant threshold that wants five points',
      'check-cannot-run',
      checkText(
        'up',
        'threshold',
        'lower_bound = 1\ndelta = 1',
        `${DEPTH}\nquery_window = "instant"`,
      ),
    ],
    [
      'NaN',
      'check-cannot-run',
      targetValue(70, '', DEPTH),
      { depth: [NaN, 1] },
    ],
    ['no checks', 'pool-cannot-grow', ''],
    ['a percentage of nothing', 'pool-cannot-grow', byPercentage, fromZero],
    ['no nodes, and no step up', 'pool-cannot-grow', low(DEPTH), fromZero],
    ['no step', 'check-never-fires', threshold('high', 'lower_bound = 70')],
    ['a target with a unit', 'check-never-fires', targetValue('"70%"')],
    [
      'a step of half a node',
      'check-never-fires',
      high(group('a')) +
        threshold('low', 'upper_bound = 30\npercentage = -10', group('a')),
    ],
  ])('fails with %s', (_, code, checks, pool = {}) => {
    expect(judge(checks, pool)).toMatchObject({
      findings: [{ code }],
      failure: expect.any(String),
    });
  });

  it.each([
    ['min = max', 'pool-fixed-size', high() + low(), { min: 5 }],
    [
      'a min of 0 under a max of 1',
      'pool-fixed-size',
      CPU_CHECK,
      { min: 0, max: 1, version: '0.4.6' },
    ],
    [
      'a failed check that an older release skips',
      'check-cannot-run',
      `${CPU_CHECK}\n${targetValue(70, '', USAGE)}`,
      { version: '0.4.6' },
    ],
    ['only a step down', 'pool-cannot-grow', low(), {}],
    [
      'a target of 100 beside another',
      'target-unreachable',
      `${CPU_CHECK}\n${targetValue(100, '', MEMORY)}`,
      {},
    ],
  ])('is only noted with %s, which may be meant', (_, code, checks, pool) => {
    expect(judge(checks, pool)).toMatchObject({
      findings: [{ code }],
      failure: undefined,
    });
  });

  it.each([
    ['one group', high(group('a')) + low(group('a'))],
    [
      'a group for each metric',
      high(group('a')) +
        low(group('a')) +
        high(group('b') + MEMORY) +
        low(group('b') + MEMORY),
    ],
    ['two targets', targetValue(70) + targetValue(80, '', MEMORY)],
    ['a target and a step down', targetValue(70) + low()],
    ['a pool that is only meant to grow', high()],
    ['scaling in turned off', targetValue(70, 'max_scale_down = 0')],
    [
      'a fixed floor',
      targetValue(70) + checkText('n', 'fixed-value', 'value = 2'),
    ],
    [
      'a fixed size',
      checkText('n', 'fixed-value', 'value = 2'),
      { min: 2, max: 2 },
    ],
    ['a templated group', high(group('{{ .g }}')) + low(group('{{ .g }}'))],
    [
      'a templated step',
      threshold('high', 'lower_bound = 70\ndelta = {{ .d }}'),
    ],
    ['a target of 1 in Prometheus', targetValue(1, '', DEPTH), fromZero],
    ['a percentage above a minimum', byPercentage],
    [
      'no nodes, under a release that starts the first',
      CPU_CHECK,
      { size: 0, version: '0.4.6' },
    ],
  ])('is not suspected with %s', (_, checks, pool = {}) => {
    expect(judge(checks, pool).findings).toEqual([]);
  });

  it('gets a group for each metric', () => {
    const checks = high() + low() + high(MEMORY, 'full') + low(MEMORY, 'free');
    expect(judge(checks).findings[0].fix.description).toMatch(
      /^Give the checks high and low the same group.*, and free and full another, in the file p.hcl/,
    );
  });
});
