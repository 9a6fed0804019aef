import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BerthClient } from '@berth/backstage-plugin-berth-common';
import {
  ApiClient,
  freePort,
  fromSource,
  readConnection,
  repoPath,
  startPostgres,
  waitFor,
  withinSandbox,
} from '@berth/sandbox';
import knex from 'knex';
import { stopAfterAll } from './stopAfterAll';

const token = randomUUID();

/** In the catalog, because Berth refuses an owner that is not. */
export const GROUPS = [...'abcdefghij'].map(letter => `team-${letter}`);

function writeGroups() {
  const file = join(readConnection().runDir, `groups-${token}.yaml`);
  const entities = GROUPS.map(name =>
    JSON.stringify({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Group',
      metadata: { name },
      spec: { type: 'team', children: [] },
    }),
  );
  writeFileSync(file, entities.join('\n---\n'));
  return file;
}
const groupsFile = writeGroups();

/** Berth's backend and the catalog with Berth's module, as a process of their own on PostgreSQL. */
export class Portal {
  /** Pass the `postgres` of another portal to get a replica of it. */
  static async start({ berth, postgres = undefined }) {
    const database = postgres ?? (await stopAfterAll(startPostgres()));
    const port = await freePort();
    const config = configOf({ port, database, berth });
    const portal = await stopAfterAll(
      withinSandbox(async run => {
        const configFile = join(run.dir, 'app-config.yaml');
        writeFileSync(configFile, JSON.stringify(config), { mode: 0o600 });
        const server = run.serve({
          name: `fault-portal-${port}`,
          command: process.execPath,
          args: [
            ...fromSource('src/__testUtils__/backend.ts'),
            ...['--config', configFile],
          ],
          cwd: repoPath('packages/fault-tests'),
          env: {
            NODE_COMPILE_CACHE: join(readConnection().runDir, 'compile-cache'),
          },
        });
        return new Portal(config.backend.baseUrl, database, run, server);
      }),
    );
    await portal.ready();
    await waitFor('the groups', async () => {
      const groups = await portal.api.request(
        'GET',
        '/api/catalog/entities?filter=kind=group',
      );
      return groups.length === GROUPS.length;
    });
    return portal;
  }

  readonly api: ApiClient;
  readonly berth: BerthClient;

  constructor(
    address,
    readonly postgres,
    private readonly run,
    private readonly server,
  ) {
    this.api = new ApiClient({ address, token });
    const authorization = `Bearer ${token}`;
    this.berth = new BerthClient({
      discoveryApi: { getBaseUrl: async () => `${address}/api/berth` },
      fetchApi: {
        fetch: (url, init) =>
          fetch(url, { ...init, headers: { ...init.headers, authorization } }),
      },
    });
  }

  /** SIGTERM lets it shut down in order, and SIGKILL does not. */
  halt(signal) {
    return this.server.halt(signal);
  }

  async resume() {
    this.server.resume();
    await this.ready();
  }

  stop() {
    return this.run.stop();
  }

  /** What the catalog has of a cluster. An entity that was removed and added again has a new uid. */
  async entities(cluster) {
    const entities = await this.api.request(
      'GET',
      `/api/catalog/entities?filter=metadata.annotations.berth/cluster=${cluster}`,
    );
    return entities
      .map(({ metadata: { annotations, name, uid }, spec }) => ({
        id: annotations['berth/id'],
        name,
        uid,
        owner: spec.owner,
      }))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  async volumes(filter) {
    return (await this.berth.listVolumes({ limit: 500, ...filter })).items;
  }

  async status(cluster) {
    const { items } = await this.berth.listClusters();
    return items.find(({ name }) => name === cluster);
  }

  /** Runs a statement in a plugin's database, and returns its rows. */
  async query(pluginId, sql) {
    const database = knex({
      client: 'pg',
      connection: {
        ...this.postgres.connection,
        database: `backstage_plugin_${pluginId}`,
      },
    });
    try {
      return (await database.raw(sql)).rows;
    } finally {
      await database.destroy();
    }
  }

  private ready() {
    return Promise.race([
      this.run.failure,
      waitFor('the portal', () =>
        this.api.request('GET', '/.backstage/health/v1/readiness'),
      ),
    ]);
  }
}

function configOf({ port, database, berth }) {
  const baseUrl = `http://127.0.0.1:${port}`;
  return {
    app: { baseUrl },
    backend: {
      baseUrl,
      listen: { host: '127.0.0.1', port },
      database: { client: 'pg', connection: database.connection },
      auth: {
        externalAccess: [
          { type: 'static', options: { token, subject: 'tests' } },
        ],
      },
    },
    catalog: {
      locations: [
        { type: 'file', target: groupsFile, rules: [{ allow: ['Group'] }] },
      ],
    },
    berth: {
      templates: [],
      trustedServices: ['tests'],
      ownership: { defaultOwner: 'platform' },
      ...berth,
    },
  };
}
