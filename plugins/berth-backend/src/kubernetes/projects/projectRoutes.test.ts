import { mockServices } from '@backstage/backend-test-utils';
import { eventually } from '../../__testUtils__/eventually';
import { startBerth } from '../../__testUtils__/startBerth';
import { berthConditions } from '../../core/access/permissionRules';
import {
  guardedCluster,
  nodePools,
  pod,
  project,
} from '../__testUtils__/guardedCluster';
import { mockKubernetes } from '../__testUtils__/mockKubernetes';

jest.setTimeout(60_000);
const api = mockKubernetes();
const GROUPS = {
  'user:default/developer': 'team-a',
  'user:default/visitor': 'team-b',
};

// Everyone reads these types, a team what it owns, and the operator all.
const policyWith = types =>
  mockServices.permissions.mock({
    async authorizeConditional(_, { credentials }) {
      const group = GROUPS[credentials.principal.userEntityRef];
      const anyOf = [
        berthConditions.isOwner({ claims: [`group:default/${group}`] }),
        berthConditions.hasType({ types }),
      ];
      return [
        group
          ? {
              result: 'CONDITIONAL',
              pluginId: 'berth',
              resourceType: 'berth-resource',
              conditions: { anyOf },
            }
          : { result: 'ALLOW' },
      ];
    },
  }).factory;

async function start(publicTypes = ['kubernetes-node-pool']) {
  api.lists = guardedCluster();
  api.lists.namespaces.push(project('b-research', 'team-b'), {
    metadata: { name: 'b-batch', annotations: { 'berth/owner': 'team-b' } },
  });
  api.lists.pods.push(pod('b-batch', 'b-miner'), pod('b-research', 'b-study'));
  const cluster = {
    name: 'k8s',
    url: 'http://kubernetes.test',
    token: 'token',
    nodePools,
  };
  const berth = await startBerth({
    berth: { kubernetes: [cluster] },
    features: [policyWith(publicTypes)],
  });
  await eventually(async () =>
    expect((await berth.as('operator').listNodePools()).items).toMatchObject([
      {
        othersKeptOff: { state: 'enforced' },
        findings: [{ code: 'intruder-pod' }],
      },
    ]),
  );
  return berth;
}

it('names intruders and neighbours only to those who may read their namespace', async () => {
  const berth = await start();
  const developer = berth.as('developer');
  const pools = await developer.listNodePools();
  const projects = await developer.listProjects();
  expect(pools.items).toMatchObject([
    {
      projects: { items: [{ name: 'ml' }], hidden: 1 },
      intruders: { items: [], hidden: 1 },
      findings: [{ code: 'intruder-pod' }],
    },
  ]);
  expect(projects.items).toMatchObject([
    {
      name: 'ml',
      projects: { items: [], hidden: 1 },
      intruders: { hidden: 1 },
    },
  ]);
  expect(JSON.stringify([pools, projects])).not.toMatch(
    /b-(batch|miner|research|study)/,
  );

  expect((await berth.as('visitor').listNodePools()).items).toMatchObject([
    {
      projects: { items: [{ name: 'b-research' }], hidden: 1 },
      intruders: {
        items: [{ namespace: 'b-batch', name: 'b-miner' }],
        hidden: 0,
      },
      findings: [
        {
          summary: expect.stringContaining('b-batch/b-miner'),
          fix: { command: 'kubectl --namespace b-batch delete pod b-miner' },
        },
      ],
    },
  ]);
});

it('names a DaemonSet that the taint would lock out, and offers the taint, only to those who may read its namespace', async () => {
  const berth = await start();
  api.emit('daemonsets', 'ADDED', {
    metadata: { namespace: 'b-batch', name: 'b-agent' },
  });
  api.emit('nodes', 'ADDED', {
    metadata: { name: 'gpu-2', labels: { type: 'gpu' } },
  });
  const untaintedFor = async user =>
    (await berth.as(user).listNodePools()).items[0].findings.find(
      ({ code }) => code === 'node-untainted',
    );
  await eventually(async () =>
    expect(await untaintedFor('visitor')).toMatchObject({
      summary: expect.stringContaining('the DaemonSet b-batch/b-agent'),
      fix: { command: expect.stringContaining('kubectl taint nodes gpu-2') },
    }),
  );
  const { summary, fix } = await untaintedFor('developer');
  expect(summary).toContain('1 DaemonSet that you may not see');
  expect(fix.command).toBeUndefined();
  expect(
    JSON.stringify(await berth.as('developer').listProjects()),
  ).not.toContain('b-agent');
});

it('lets no filter confirm a name that the viewer may not read', async () => {
  const developer = (await start()).as('developer');
  for (const search of ['b-miner', 'b-batch', 'b-research']) {
    expect((await developer.listNodePools({ search })).items).toEqual([]);
    expect((await developer.listProjects({ search })).items).toEqual([]);
  }
  const found = await developer.listProjects({ finding: 'intruder-pod' });
  expect(found.items).toMatchObject([{ name: 'ml' }]);
  expect(JSON.stringify(found)).not.toContain('b-miner');
});

it('offers a pool with its size to its groups alone', async () => {
  const berth = await start();
  const query = { of: 'nodePool', cluster: 'k8s', mode: 'render' };
  expect((await berth.as('developer').listChoices(query)).items).toEqual([
    { value: 'gpu', nodeCount: 1, exclusive: true },
  ]);
  expect((await berth.as('visitor').listChoices(query)).items).toEqual([]);
});

it('offers a pool by its name alone to a caller who may not read it', async () => {
  const developer = (await start(['tap-workload'])).as('developer');
  const query = { of: 'nodePool', cluster: 'k8s', mode: 'render' };
  expect((await developer.listChoices(query)).items).toEqual([
    { value: 'gpu' },
  ]);
});
