import { randomUUID } from 'node:crypto';
import {
  describeWithOpenStack,
  FLAVOR,
  readConnection,
  startOpenStack,
} from '@berth/sandbox';
import { eventually } from '../../../__testUtils__/eventually';
import { itAsRoot } from '../../../__testUtils__/itAsRoot';
import { renderRunner } from '../../__testUtils__/renderRunner';
import { nomadFixtures } from '../../__testUtils__/sandboxNomad';
import { saveFiles } from '../../jobs/__testUtils__/saveFiles';
import { autoscalerVersion } from '../../pools/__testUtils__/realAutoscaler';
import { followPools } from '../../pools/__testUtils__/sandboxPools';
import { removeAutoscaler } from './__testUtils__/removeAutoscaler';
import { serveReleases } from './__testUtils__/serveReleases';
import { startOpenNomad } from './__testUtils__/startOpenNomad';
import { renderAutoscaler } from './renderAutoscaler';

jest.setTimeout(600_000);
const PATIENCE = 180_000;

describeWithOpenStack('nomad-autoscaler', 'os-nova')(
  'the rendered job, with the real autoscaler, Nova plugin and Nova',
  () => {
    const fixtures = nomadFixtures();
    let cloud;
    let releases;
    beforeAll(async () => {
      releases = await serveReleases();
      cloud = await startOpenStack();
    });
    afterAll(() => Promise.all([releases?.stop(), cloud?.stop()]));

    const serversOf = async name =>
      (
        await cloud.member.nova.request(
          'GET',
          `/servers/detail?tags=na_pool:${name}`,
        )
      ).servers;
    const expectServers = (name, states) =>
      eventually(async () => {
        const servers = await serversOf(name);
        expect(servers.map(({ status }) => status).sort()).toEqual(states);
        return servers;
      }, PATIENCE);

    /** Starts a pool's first servers by hand, as its README says. */
    async function startServers(name, serverNames) {
      for (const each of serverNames) {
        await cloud.member.nova.request('POST', '/servers', {
          server: {
            name: each,
            flavorRef: FLAVOR,
            imageRef: randomUUID(),
            networks: 'none',
            tags: [`na_pool:${name}`],
          },
        });
      }
      return expectServers(
        name,
        serverNames.map(() => 'ACTIVE'),
      );
    }

    /** Follows the README, but for the commands that it says to skip. Only the job's download hosts and its pace are changed. */
    async function runRendered(input, { skip, env }) {
      const { login } = cloud.member;
      const { files } = await renderRunner(renderAutoscaler).render({
        ...input,
        ...releases.checksums,
        namespace: input.name,
        autoscalerVersion: autoscalerVersion(),
        image: 'image',
        flavor: FLAVOR,
        network: 'private',
        openstackRegion: login.region,
      });
      const saved = saveFiles(
        fixtures,
        files.map(({ path, content }) => ({
          path,
          content: content
            .replace(/https:\/\/[^/]+/g, releases.address)
            .replace(/(evaluation_interval += )"1m"/, '$1"5s"'),
        })),
      );
      const run = command =>
        saved.run(command, {
          env: {
            ...env,
            OS_AUTH_URL: login.authUrl,
            OS_USER_DOMAIN_NAME: 'Default',
            OS_PROJECT_NAME: login.project,
            OS_USERNAME: login.username,
            OS_PASSWORD: login.password,
          },
        });
      // `job run` succeeds only once the job's health check has passed.
      for (const command of saved.commands.filter(
        each => !each.includes(skip),
      )) {
        await run(command);
      }
      const readLog = async () =>
        (
          await run(
            `nomad alloc logs -namespace=${input.name} -stderr -job autoscaler-${input.name}`,
          )
        ).stdout;
      return { readLog };
    }

    itAsRoot(
      'waits while a server is stopped, and then adds the one that Berth estimated, in the one zone',
      async () => {
        const name = `pool-${randomUUID().slice(0, 8)}`;
        const { nova } = cloud.member;
        const [first] = await startServers(name, ['worker-1', 'worker-2']);
        await nova.request('POST', `/servers/${first.id}/action`, {
          'os-stop': null,
        });
        await expectServers(name, ['ACTIVE', 'SHUTOFF']);

        const { address, region } = readConnection().nomad;
        fixtures.afterTest(() => removeAutoscaler(fixtures.admin, name));
        const { readLog } = await runRendered(
          {
            name,
            region,
            nomadAddress: address,
            datacenter: 'prod4',
            nodeClass: 'dynamic',
            nodePool: 'dynamic-workers',
            zones: ['far'],
          },
          { skip: 'node pool apply' },
        );
        await eventually(
          async () =>
            expect(
              (await readLog()).split('state=SHUTOFF').length,
            ).toBeGreaterThan(3),
          PATIENCE,
        );
        expect(await serversOf(name)).toHaveLength(2);

        await nova.request('POST', `/servers/${first.id}/action`, {
          'os-start': null,
        });
        const servers = await expectServers(name, [
          'ACTIVE',
          'ACTIVE',
          'ACTIVE',
        ]);
        expect(
          servers.filter(each => each.name.startsWith(name)),
        ).toMatchObject([
          {
            'OS-EXT-AZ:availability_zone': 'far',
            flavor: { original_name: FLAVOR },
          },
        ]);
        expect(first['OS-EXT-AZ:availability_zone']).toBe('nova');

        const berth = followPools();
        fixtures.afterTest(berth.stop);
        await berth.expectPool(name, {
          autoscalerVersion: autoscalerVersion(),
          health: 'working',
          estimate: { direction: 'up', count: servers.length },
        });
      },
    );

    itAsRoot(
      'drains an idle node and deletes its server, with ACLs off',
      async () => {
        const name = `pool-${randomUUID().slice(0, 8)}`;
        const member = { nodeClass: name, nodePool: name };
        const { address, admin, env } = await startOpenNomad(fixtures, {
          home: {},
          one: member,
          two: member,
        });
        const nodes = await admin.request('GET', '/v1/nodes');
        // The clients of a sandbox share one host name.
        for (const { ID, Name } of nodes) {
          await admin.request('POST', `/v1/client/metadata?node_id=${ID}`, {
            Meta: { server: Name },
          });
        }
        await startServers(name, ['one', 'two']);
        const { readLog } = await runRendered(
          { name, nomadAddress: address, nameAttribute: 'meta.server' },
          { skip: 'acl policy apply', env },
        );

        const [kept] = await expectServers(name, ['ACTIVE']);
        const gone = nodes.find(
          ({ Name }) => !['home', kept.name].includes(Name),
        );
        await eventually(async () =>
          expect(await readLog()).toMatch(
            new RegExp(
              `drain on node.*${gone.ID}[^]*purged Nomad node.*${gone.ID}`,
            ),
          ),
        );
      },
    );
  },
);
