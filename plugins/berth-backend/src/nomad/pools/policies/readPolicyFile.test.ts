import fc from 'fast-check';
import { CPU_CHECK, policyText } from '../__testUtils__/policyText';
import { readPolicyFile } from './readPolicyFile';

const read = (text: string) => readPolicyFile({ name: 'p.hcl', text });
const names = (items: Array<{ name?: string }>) => items.map(item => item.name);
const between = (text: string) =>
  policyText({ name: 'first' }) + text + policyText({ name: 'last' });

describe('readPolicyFile', () => {
  it('keeps allow-listed keys only', () => {
    const target = `node_class = "dynamic"
      flavor_name = "small"
      image_id = "{{ env "IMAGE" }}"
      availavility_zones = "a,b"
      node_purge = true
      metadata = "token=hunter2"
      user_data_template = "hunter2"
      password = "hunter2"`;
    const reading = read(
      policyText({ target, checks: `cooldown = "1h30m"\n${CPU_CHECK}` }),
    );
    expect(reading.policies).toMatchObject([
      { enabled: true, dryRun: false, min: 1, max: 20, cooldown: '1h30m' },
    ]);
    expect(reading.policies[0].target).toEqual({
      name: 'os-nova',
      nodeClass: 'dynamic',
      settings: {
        flavor_name: 'small',
        availavility_zones: 'a,b',
        node_purge: 'true',
      },
    });
    expect(JSON.stringify(reading)).not.toContain('hunter2');
  });

  it('reads JSON, with numbers and booleans in quotes, as it reads HCL', () => {
    const cpu = {
      source: 'nomad-apm',
      query: 'percentage-allocated_cpu',
      strategy: { 'target-value': { target: '70' } },
    };
    const policy = [
      { check: [{ cpu }], target: { 'os-nova': { node_class: 'dynamic' } } },
    ];
    const json = {
      scaling: { workers: { enabled: 'true', min: '1', max: 20, policy } },
    };
    expect(read(JSON.stringify(json))).toEqual(read(policyText()));
  });

  it('applies a default only where no template can set the value', () => {
    expect(read(policyText({ head: 'max = 3' })).policies).toMatchObject([
      { enabled: false, min: 0 },
    ]);
    const [{ enabled, min, max }] = read(
      policyText({ head: 'max = 3\n{{ key "rest" }}' }),
    ).policies;
    expect([enabled, min, max]).toEqual([undefined, undefined, 3]);
  });

  it.each([
    ['', 60],
    ['query_window = "1m30s"', 90],
    ['query_window = "instant"', 0],
  ])(
    'gives the Prometheus query and its window for %j',
    (window, windowSeconds) => {
      const checks = `check "q" {\nsource = "prometheus"\nquery = <<-Q\n  sum(up{a="b"})\n  Q\n${window}\nstrategy "pass-through" {}\n}`;
      expect(read(policyText({ checks })).policies[0].checks[0].query).toEqual({
        text: 'sum(up{a="b"})',
        windowSeconds,
        offsetSeconds: 0,
      });
    },
  );

  it.each([
    [{ head: 'max = "hunter2' }, 'no closing quote'],
    [{ head: 'max = "hunter2"' }, 'max must be a whole number'],
    [{ head: 'min = 1' }, 'max is missing'],
    [{ head: 'min = 3\nmax = 2' }, 'min must not be greater'],
    [{ head: 'max = 2\nenabled = "yes"' }, 'enabled must be true or false'],
    [{ checks: 'cooldown = "1d"' }, 'cooldown must be a duration'],
    [{ checks: 'check "a" {' }, 'needs a closing }'],
    [{ checks: `}\n${CPU_CHECK}` }, 'expected an attribute or a block'],
    [{ checks: 'check "a" {}' }, 'strategy is missing'],
    [{ checks: `on_check_error = "skip"\n${CPU_CHECK}` }, 'must be "fail" or'],
  ])('reports %j alone and by name', (parts, reason) => {
    const reading = read(between(policyText(parts)));
    expect(names(reading.policies)).toEqual(['first', 'last']);
    expect(reading.unreadable).toEqual([
      {
        file: 'p.hcl',
        name: 'workers',
        reason: expect.stringContaining(reason),
      },
    ]);
    expect(JSON.stringify(reading)).not.toContain('hunter2');
  });

  it('reads the neighbours of a policy that is cut off anywhere', () => {
    const text = policyText();
    fc.assert(
      fc.property(fc.nat(text.length - 2), length => {
        const reading = read(between(`${text.slice(0, length)}\n`));
        expect(names(reading.policies)).toEqual(['first', 'last']);
      }),
      { seed: 3, numRuns: 300 },
    );
  });

  it.each([policyText({ name: '{{ .Key }}' }), '{{ key "policies" }}\n'])(
    'reports policies that a template names or writes',
    text => {
      const reading = read(between(text));
      expect(names(reading.policies)).toEqual(['first', 'last']);
      expect(names(reading.unreadable)).toEqual([undefined]);
    },
  );

  it('takes neither branch when a template chooses between two policies of one name', () => {
    const { policies } = read(
      `{{ if .x }}\n${policyText()}{{ else }}\n${policyText({ head: 'max = 2' })}{{ end }}`,
    );
    expect(names(policies)).toEqual(['workers']);
    expect(policies[0].max).toBeUndefined();
  });

  it.each([
    { head: 'type = "horizontal"\nmax = 2' },
    { target: 'Job = "a"\nGroup = "b"' },
  ])('passes over the task policy %j', parts => {
    const reading = read(between(policyText(parts)));
    expect([names(reading.policies), reading.unreadable]).toEqual([
      ['first', 'last'],
      [],
    ]);
  });

  it('says so when a file has no policy', () => {
    expect(read('job "a" {}').unreadable[0].reason).toMatch(/no scaling block/);
  });
});
