import { allocation, node } from '../../__testUtils__/mockNomad';
import { checkText, policyText } from './policyText';

const resources = (CpuShares, MemoryMB) => ({
  Cpu: { CpuShares },
  Memory: { MemoryMB },
});

const reserving = (NodeID, suffix, CPU, MemoryMB, fields = {}) =>
  allocation(`${NodeID}-${suffix}`, 'work', {
    NodeID,
    AllocatedResources: { Tasks: { app: resources(CPU, MemoryMB) } },
    Resources: { CPU, MemoryMB },
    ...fields,
  });

/** Not fast-check: decisions are recorded for these very pools, so an upgrade must not change them. */
function randomFrom(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    pick: (...options) => options[between(0, options.length - 1)],
    sometimes: (percent, text = true) => (next() * 100 < percent ? text : ''),
  };
}

/** Pools that share no node, each with a policy for `os-nova` and the states of its servers in Nova. */
export function generatePools(seed, count) {
  const random = randomFrom(seed);
  return Array.from({ length: count }, (_, index) =>
    generatePool(`pool-${String(index).padStart(3, '0')}`, random),
  );
}

function generatePool(name, random) {
  const { between, pick, sometimes } = random;
  const selectors = sometimes(15)
    ? pick(['datacenter'], ['node_pool'], ['datacenter', 'node_pool'])
    : ['node_class', ...pick([], [], ['datacenter'], ['node_pool'])];
  const members = Array.from({ length: pick(0, 1, 1, 2, 2, 3, 3, 4, 5) }, () =>
    generateState(random),
  );
  // These have the pool's class, and the target leaves them out.
  const outsiders = Array.from(
    { length: selectors.length > 1 ? pick(0, 1, 2) : 0 },
    () => ({ ...generateState(random), Datacenter: 'far', NodePool: 'far' }),
  );
  const load = between(0, 9);
  const nodes = [...members, ...outsiders].map(({ server, ...fields }, index) =>
    node(`${name}-${index}`, {
      NodeClass: name,
      Datacenter: name,
      NodePool: name,
      NodeResources: resources(pick(4000, 4000, 8000), 4096),
      ReservedResources: resources(pick(0, 0, 200), pick(0, 256)),
      ...fields,
    }),
  );
  const allocations = nodes.flatMap(({ ID, Status, Datacenter }) => {
    if (Status !== 'ready') return [];
    const cpu = Datacenter === 'far' ? 100 : load * 400;
    return [
      ...(cpu ? [reserving(ID, 'a', cpu, between(1, 14) * 256)] : []),
      ...(sometimes(15) && [
        reserving(
          ID,
          'b',
          900,
          900,
          pick({ DesiredStatus: 'stop' }, { ClientStatus: 'complete' }),
        ),
      ]),
    ];
  });

  const min = pick(0, 1, 1, 1, 2, 4);
  const checks = Array.from({ length: pick(1, 1, 2, 2, 3) }, (_, index) =>
    generateCheck(`c${index}`, name, random),
  );
  const text = policyText({
    name,
    head: `enabled = ${!sometimes(2)}\nmin = ${min}\nmax = ${min + pick(1, 2, 5, 8, 8)}`,
    target: [
      `pool_name = "${name}"`,
      ...selectors.map(key => `${key} = "${name}"`),
      sometimes(35, 'node_filter_ignore_drain = true'),
      sometimes(20, 'node_filter_ignore_init = true'),
    ].join('\n'),
    checks: [
      sometimes(20, `on_check_error = "${pick('fail', 'ignore')}"`),
      ...checks,
    ].join('\n'),
  });
  const servers = members.flatMap(({ server }) => server ?? []);
  return { name, text, nodes, allocations, servers };
}

/** A node's state, with that of its server if Nova still has it. */
function generateState({ pick, sometimes }) {
  const ineligible = { SchedulingEligibility: 'ineligible' };
  return sometimes(15)
    ? pick(
        { server: 'ACTIVE', ...ineligible },
        { server: 'ACTIVE', ...ineligible },
        { server: 'ACTIVE', ...ineligible, Drain: true },
        { server: 'ACTIVE', ...ineligible, Drain: true },
        { server: 'ACTIVE', Status: 'initializing' },
        { server: 'SHUTOFF', Status: 'down' },
        { ...ineligible, Status: 'down' },
      )
    : { server: 'ACTIVE' };
}

function generateCheck(name, pool, random) {
  const { between, pick, sometimes } = random;
  const steps = [
    sometimes(30, `max_scale_up = ${between(0, 2)}`),
    sometimes(30, `max_scale_down = ${between(0, 2)}`),
  ].join('\n');
  const head = [
    sometimes(45, `group = "${pick('a', 'a', 'b')}"`),
    sometimes(25, `on_error = "${pick('fail', 'ignore')}"`),
  ].join('\n');
  const check = (strategy, settings, query) =>
    checkText(name, strategy, settings, `${head}\n${query}`);
  const percentage = () =>
    sometimes(65)
      ? generateApmQuery(pool, random)
      : generatePrometheusQuery(between(0, 150), random);

  return pick(
    () =>
      check(
        'target-value',
        `target = ${pick(30, 50, 70, 85)}\n${steps}`,
        percentage(),
      ),
    () =>
      check(
        'target-value',
        `target = 60\nthreshold = ${pick(0.1, 0.3)}`,
        percentage(),
      ),
    () => check('threshold', generateThreshold(random), percentage()),
    () =>
      check(
        'pass-through',
        steps,
        generatePrometheusQuery(between(0, 16) / 2, random),
      ),
    () =>
      check(
        'fixed-value',
        `value = ${between(0, 7)}`,
        pick('query = ""', percentage()),
      ),
  )();
}

function generateThreshold({ between, pick, sometimes }) {
  return [
    pick(
      'lower_bound = 50',
      'upper_bound = 50',
      'lower_bound = 20\nupper_bound = 90',
    ),
    sometimes(80, 'within_bounds_trigger = 1'),
    pick(
      `delta = ${pick(-3, -2, -1, 1, 2)}`,
      `percentage = ${pick(-60, -30, 10, 100)}`,
      `value = ${between(0, 6)}`,
    ),
  ].join('\n');
}

function generateApmQuery(pool, { pick, sometimes }) {
  const metric = `percentage-allocated_${pick('cpu', 'cpu', 'memory')}`;
  const query = sometimes(12)
    ? pick(
        'avg_cpu',
        `${metric}\\n`,
        `node_${metric}`,
        `node_${metric}/node_class=${pool}`,
        `node_${metric}/nobody/class`,
      )
    : pick(
        metric,
        metric,
        metric,
        `node_${metric}/${pool}/${pick('class', 'datacenter')}`,
      );
  return [
    sometimes(50, 'source = "nomad-apm"'),
    `query = "${query}"`,
    sometimes(4, 'query_window = "instant"'),
  ].join('\n');
}

/** These give the same answer at any time, on a Prometheus that scrapes nothing. */
function generatePrometheusQuery(value, { pick, sometimes }) {
  const query = sometimes(16)
    ? pick(
        'vector(0) / 0',
        // NaN at every other second.
        `${value} * (vector(time()) % 2 >= bool 1) / (vector(time()) % 2 >= bool 1)`,
        `${value} * (vector(time()) % 2 >= bool 1) / (vector(time()) % 2 >= bool 1)`,
        pick('no_such_metric', 'sum(', 'vector(1) / 0'),
      )
    : `vector(${value})`;
  const windows = ['query_window = "2s"', 'query_window_offset = "1m"'];
  return [
    'source = "prometheus"',
    `query = "${query}"`,
    query.includes('time()')
      ? ''
      : sometimes(30, pick(...windows, ...windows, 'query_window = "instant"')),
  ].join('\n');
}
