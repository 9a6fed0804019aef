import { randomUUID } from 'node:crypto';
import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { readConnection } from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { runFix } from '../../../__testUtils__/runFix';
import { startBerth } from '../../../__testUtils__/startBerth';
import {
  nomadFixtures,
  sandboxNomadConfig,
} from '../../__testUtils__/sandboxNomad';
import { CPU_CHECK, policyText } from '../__testUtils__/policyText';

jest.setTimeout(120_000);

const fixtures = nomadFixtures();
const { admin } = fixtures;
const check = (
  body,
  source = 'nomad-apm',
  query = 'percentage-allocated_cpu',
) => `check "load" {\nsource = "${source}"\nquery = "${query}"\n${body}\n}`;
const PROD1 = 'node_class = "static"\ndatacenter = "prod1"';

/** Runs a job that carries these policies, and returns a way to wait for each pool. */
async function autoscaler(
  policies,
  { namespace = 'platform', cluster = {}, entities = [] } = {},
) {
  const id = `scaler-${randomUUID().slice(0, 8)}`;
  await fixtures.runJob(`
    job "${id}" {
      namespace   = "${namespace}"
      datacenters = ["prod1"]
      group "scaler" {
        task "agent" {
          driver = "raw_exec"
          config {
            command = "/bin/sh"
            args    = ["-c", "exec sleep infinity", "-policy-dir=local/policies"]
          }
          logs { disabled = true }
          template {
            destination = "local/policies/all.hcl"
            data        = ${JSON.stringify(policies.join('\n'))}
          }
        }
      }
    }`);
  const scheduler = mockServices.scheduler();
  const { service } = await startBerth({
    features: [scheduler.factory()],
    berth: {
      nomad: [sandboxNomadConfig(cluster)],
      timing: { sampleInterval: '1s' },
    },
    entities,
  });
  const pool = (name, expected) =>
    eventually(async () => {
      const found = (await service.listPools()).items.find(
        each => each.id === name && [id, 'autoscaler'].includes(each.job.id),
      );
      expect({
        ...found,
        codes: found.findings.map(({ code }) => code),
      }).toMatchObject(expected);
      return found;
    }, 60_000);
  return Object.assign(pool, { service, scheduler });
}

describe("a pool's findings", () => {
  it('come each from its own policy, and none from the healthy one', async () => {
    const pool = await autoscaler([
      policyText({ name: 'healthy', target: PROD1 }),
      policyText({ name: 'off', head: 'min = 1\nmax = 5', target: PROD1 }),
      policyText({ name: 'dry', target: `${PROD1}\ndry-run = "true"` }),
      policyText({ name: 'typo', head: 'min = = "marker-secret"' }),
      policyText({ name: 'empty', target: 'node_class = "nobody"' }),
      policyText({
        name: 'idle',
        head: 'enabled = true\nmin = 0\nmax = 5',
        target: 'node_class = "nobody"',
        checks:
          'check "n" {\nsource = "other"\nstrategy "fixed-value" { value = 0 }\n}',
      }),
      policyText({
        name: 'deaf',
        target: 'node_class = "static"\ndatacenter = "prod4"',
        checks: check('strategy "threshold" {\nlower_bound = 80\ndelta = 1\n}'),
      }),
    ]);
    await pool('healthy', { codes: [], nodes: [{ name: 'prod1-1' }] });
    await pool('workers', { codes: [] });
    await pool('idle', { codes: [] });
    await pool('off', { codes: ['policy-disabled'] });
    await pool('dry', { codes: ['policy-dry-run'] });
    await pool('empty', { codes: ['pool-empty'] });
    await pool('deaf', {
      codes: ['check-never-fires'],
      findings: [
        {
          fix: {
            description: expect.stringContaining('within_bounds_trigger = 1'),
          },
        },
      ],
    });
    const typo = await pool('typo', {
      codes: ['policy-unreadable'],
      estimate: { direction: 'unknown' },
    });
    expect(typo.findings[0].summary).toMatch(/Line \d+, column 7/);
    expect(JSON.stringify(typo)).not.toContain('marker-secret');
  });

  it('tell of a pool that wants more than its maximum, and of two that share nodes', async () => {
    const pool = await autoscaler([
      policyText({
        name: 'capped',
        head: 'enabled = true\nmin = 1\nmax = 2',
        checks: CPU_CHECK,
      }),
    ]);
    const { findings } = await pool('capped', {
      codes: ['pool-at-maximum', 'pools-overlap'],
    });
    expect(findings.map(({ summary }) => summary)).toEqual([
      'The checks of capped ask for 3 nodes, but it is at its maximum of 2.',
      "capped shares worker-1 and worker-2 with workers, so each may undo the other's moves.",
    ]);
    await pool('workers', { codes: ['pools-overlap'] });
  });

  it('tell of a member that drains', async () => {
    const pool = await autoscaler([
      policyText({
        name: 'static',
        target: 'node_class = "static"\ndatacenter = "prod4"',
      }),
    ]);
    const { nodes } = await pool('static', { codes: [] });
    // A drain waits for a batch job until its deadline.
    await fixtures.runJob(`
      job "slow-${randomUUID()}" {
        datacenters = ["prod4"]
        type        = "batch"
        group "slow" {
          task "slow" {
            driver = "raw_exec"
            config {
              command = "/bin/sleep"
              args    = ["infinity"]
            }
            logs { disabled = true }
          }
        }
      }`);
    const drain = `/v1/node/${nodes[0].id}/drain`;
    await eventually(async () =>
      expect(
        await admin.request('GET', `/v1/node/${nodes[0].id}/allocations`),
      ).toContainEqual(
        expect.objectContaining({ TaskGroup: 'slow', ClientStatus: 'running' }),
      ),
    );
    fixtures.afterTest(() =>
      admin.request('POST', drain, { MarkEligible: true }),
    );
    await admin.request('POST', drain, {
      DrainSpec: { Deadline: 600e9, IgnoreSystemJobs: true },
    });
    const { findings } = await pool('static', {
      codes: ['pool-paused'],
      estimate: { direction: 'none' },
    });
    expect(await runFix(findings[0])).toMatch(/ slow +0 +run +running/);
  });
});

describe('a pool on the sandbox', () => {
  const fromPrometheus = (name, query) =>
    policyText({
      name,
      target: PROD1,
      checks: check('strategy "pass-through" {}', 'prometheus', query),
    });
  const withPrometheus = () => ({
    prometheusUrl: readConnection().kubernetes.prometheusUrl,
    autoscalerNamespaces: ['platform'],
  });

  it('is estimated from a real Prometheus, whose errors quote nothing', async () => {
    const pool = await autoscaler(
      [
        fromPrometheus('queue', 'vector(7)'),
        fromPrometheus('wrong', 'marker_query{'),
        fromPrometheus(
          'many',
          "vector(1) or label_replace(vector(2), 'a', 'b', '', '')",
        ),
      ],
      { cluster: withPrometheus() },
    );
    await pool('queue', {
      checks: [{ value: 7 }],
      estimate: { direction: 'up', count: 7 },
    });
    await pool('many', {
      estimate: {
        direction: 'unknown',
        reason: expect.stringContaining('2 series'),
      },
    });
    const wrong = await pool('wrong', {
      estimate: {
        direction: 'unknown',
        reason: expect.stringContaining('status 400'),
      },
    });
    expect(JSON.stringify(wrong)).not.toContain('marker_query');
  });

  it("does not send the query of a team's job", async () => {
    const pool = await autoscaler([fromPrometheus('queue', 'vector(7)')], {
      namespace: 'team-a',
      cluster: withPrometheus(),
    });
    await pool('queue', {
      estimate: {
        direction: 'unknown',
        reason: expect.stringContaining('autoscalerNamespaces'),
      },
    });
  });

  it('has its components, a history and a what-if', async () => {
    const annotations = {
      'nomad.io/job-id': 'image-resizer',
      'nomad.io/namespace': 'team-a',
    };
    const entities = [
      {
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Component',
        metadata: { name: 'resizer', annotations },
      },
    ];
    const pool = await autoscaler(['# none'], { entities });
    const { service, scheduler } = pool;
    const { entityRef } = await pool('workers', {
      components: ['component:default/resizer'],
    });
    expect(
      (await service.listPools({ entityRef: 'component:resizer' })).items,
    ).toMatchObject([{ id: 'workers' }]);
    // The filter tells nothing of a component that the catalog hides.
    jest
      .spyOn(Object.getPrototypeOf(catalogServiceMock()), 'getEntitiesByRefs')
      .mockResolvedValueOnce({ items: [undefined] });
    expect(await service.listPools({ entityRef: 'component:resizer' })).toEqual(
      { items: [], clusters: expect.any(Array) },
    );

    await scheduler.triggerTask('sample-pools');
    await eventually(async () =>
      expect(
        (await service.getPoolHistory({ entityRef, range: 'hour' })).points.at(
          -1,
        ),
      ).toMatchObject({
        nodes: 2,
        estimate: 3,
        min: 1,
        max: 4,
        values: { cpu: 80, memory: 50 },
      }),
    );
    expect(
      await service.getPoolWhatIf({
        entityRef,
        count: 5,
        cpu: 200,
        memory: 64,
      }),
    ).toMatchObject({
      placed: 4,
      need: { nodes: 3, resource: 'cpu', withinMax: true },
      checks: [{ value: 100 }, {}],
    });
    await expect(
      service.getPoolHistory({ entityRef: 'resource:nothing', range: 'hour' }),
    ).rejects.toMatchObject({ statusCode: 404 });
  });
});
