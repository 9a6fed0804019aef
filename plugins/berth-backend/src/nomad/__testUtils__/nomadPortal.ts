import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import { Cloud, readConnection } from '@berth/sandbox';
import knex from 'knex';
import { eventually } from '../../__testUtils__/eventually';
import { startBerth } from '../../__testUtils__/startBerth';
import { sandboxNomadConfig } from './sandboxNomad';

/** A task that does nothing, and ends when it is told to. */
export const EXEC = {
  driver: 'exec',
  command: '/bin/sh',
  args: ['-c', 'trap exit TERM; /bin/sleep infinity & wait'],
  cpu: 50,
  memory: 128,
};
export const GIB = 2 ** 30;
export const unique = prefix => `${prefix}-${randomUUID().slice(0, 8)}`;

const { nomad, runDir } = readConnection();
export const cloud = new Cloud(nomad.clouds['cinder-prod1']);
export const disksNamed = id =>
  Object.values(cloud.read().volumes).filter(({ name }) => name.startsWith(id));

/** The requests of one kind that the stand-in cloud has had. */
export const cloudCalls = (method, { file } = cloud) =>
  readFileSync(`${file}.calls`, 'utf8')
    .split('\n')
    .filter(line => line.startsWith(`${method} `))
    .map(line => JSON.parse(line.slice(method.length)));

/** Matches a refusal by its status and by a part of its message. */
export const refused = (statusCode, text) => ({
  statusCode,
  cause: { message: expect.stringContaining(text) },
});

/** A replica of Berth on the sandbox, with the tokens from deploy/. Pass another's `file` to share its database. */
export async function startPortal(
  fixtures,
  {
    file = join(runDir, `${randomUUID()}.sqlite`),
    cluster = {},
    features = [],
    others = [],
    grace = '6s',
  } = {},
) {
  const database = knex({
    client: 'better-sqlite3',
    connection: { filename: file },
    useNullAsDefault: true,
  });
  const berth = await startBerth({
    berth: {
      nomad: [
        ...others,
        sandboxNomadConfig({
          write: {
            tokenFile: nomad.writeTokenFile,
            namespaces: ['team-*'],
            maxVolumeSize: '100Gi',
          },
          csiPlugins: [
            { id: 'cinder-prod1', secrets: { key: 'marker-csi-secret' } },
          ],
          ...cluster,
        }),
      ],
      timing: { grace },
      ownership: {
        admins: ['platform'],
        defaultOwner: 'platform',
        rules: [{ namespace: 'team-b', writers: ['team-a'] }],
      },
    },
    features: [mockServices.database.factory({ knex: database }), ...features],
  });
  fixtures.afterTest(() => database.destroy());

  const run = (action, input, { as = 'developer', dryRun = false } = {}) => {
    const { namespace = 'team-a', id, name } = input;
    if (action === 'job:create') {
      fixtures.afterTest(() => removeJob(fixtures.admin, namespace, name));
    } else if (id && /create|register/.test(action)) {
      fixtures.afterTest(() => removeVolume(fixtures.admin, namespace, id));
    }
    return berth.as(as).runOperation(`berth:nomad:${action}`, {
      input: { cluster: 'demo-nomad', namespace, ...input },
      dryRun,
    });
  };
  return {
    ...berth,
    file,
    database,
    run,
    create: (input, options) =>
      run(
        'volume:create',
        { owner: 'team-a', plugin: 'cinder-prod1', size: '1Gi', ...input },
        options,
      ),
    register: (input, options) =>
      run(
        'volume:register',
        {
          owner: 'team-a',
          ...(!input.spec && { plugin: 'cinder-prod1' }),
          ...input,
        },
        options,
      ),
    expand: (input, options) => run('volume:expand', input, options),
    remove: (input, options) =>
      run('volume:delete', { confirm: input.id, ...input }, options),
    /** Runs a job on the volume, and waits until it holds it. Resolves to the job's id. */
    async mount(source, options) {
      const name = unique('user');
      await run(
        'job:create',
        {
          name,
          owner: 'team-a',
          ...EXEC,
          volumes: [{ source, mountPath: '/data' }],
        },
        options,
      );
      await eventually(
        async () =>
          expect(
            await fixtures.admin.request(
              'GET',
              `/v1/job/${name}/allocations?namespace=team-a`,
            ),
          ).toMatchObject([{ ClientStatus: 'running' }]),
        60_000,
      );
      return name;
    },
  };
}

// If a job is purged while its task runs, Nomad may keep its claims for minutes.
async function removeJob(admin, namespace, name) {
  const path = `/v1/job/${name}`;
  await admin.send('DELETE', `${path}?namespace=${namespace}`);
  await eventually(
    async () =>
      expect(
        JSON.stringify(
          (
            await admin.send(
              'GET',
              `${path}/allocations?namespace=${namespace}`,
            )
          ).body,
        ),
      ).not.toMatch(/"ClientStatus":"(pending|running)"/),
    // Longer than a task's kill_timeout.
    60_000,
  );
  await admin.send('DELETE', `${path}?namespace=${namespace}&purge=true`);
}

async function removeVolume(admin, namespace, id) {
  // Before Nomad 1.10 the reply is empty.
  const hosted = await admin.request(
    'GET',
    `/v1/volumes?type=host&namespace=${namespace}`,
  );
  const path =
    [...hosted].find(({ Name }) => Name === id)?.ID.replace(/^/, 'host/') ??
    `csi/${encodeURIComponent(id)}`;
  // A job's claim is released a moment after the job is purged.
  await eventually(async () =>
    expect(
      (await admin.send('DELETE', `/v1/volume/${path}?namespace=${namespace}`))
        .body,
    ).not.toEqual(expect.stringContaining('in use')),
  );
}

/** A way to the sandbox's Nomad that cuts the connection of each write, before or after Nomad has carried it out. */
export const cuttingProxy = (fixtures, when) =>
  nomadProxy(fixtures, ({ method }) => (method === 'GET' ? undefined : when));

/** A way to the sandbox's Nomad that awaits `onRequest` first, and cuts the connection if that says "before" or "after". */
export async function nomadProxy(fixtures, onRequest) {
  const server = createServer(async (request, response) => {
    const cut = await onRequest(request);
    if (cut === 'before') {
      response.destroy();
      return;
    }
    const upstream = forward(
      nomad.address + request.url,
      { method: request.method, headers: request.headers },
      reply =>
        cut === 'after'
          ? response.destroy()
          : reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    upstream.on('error', () => response.destroy());
    response.on('close', () => upstream.destroy());
    request.pipe(upstream);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  fixtures.afterTest(() => server.close().closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}` };
}
