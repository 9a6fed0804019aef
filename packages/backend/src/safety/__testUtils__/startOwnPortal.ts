import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  fetchDemoToken,
  freePort,
  portalConfig,
  readConnection,
  Run,
  sandboxDir,
  startPortal,
  waitFor,
} from '@berth/sandbox';

const runs = [];
afterAll(() => Promise.all(runs.map(run => run.stop())));

/** A portal in a process of its own, on the sandbox's clusters. `configure` may change its config. */
export async function startOwnPortal({ name, main, configure }) {
  const connection = readConnection();
  const run = Run.create({
    parentDir: connection.runDir,
    logDir: join(sandboxDir(), 'logs', `${name}-${Date.now()}`),
  });
  runs.push(run);

  const tokens = { service: randomUUID(), trusted: randomUUID() };
  const config = portalConfig(await freePort(), connection);
  config.backend.auth = {
    externalAccess: Object.entries(tokens).map(([subject, token]) => ({
      type: 'static',
      options: { subject, token },
    })),
  };
  config.berth.trustedServices = ['trusted'];
  configure?.(config);
  const file = join(run.dir, 'config.yaml');
  writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
  const address = config.backend.baseUrl;
  await Promise.race([
    startPortal({ run, address, main, configFiles: [file], onSandbox: true }),
    run.failure,
  ]);
  for (const user of ['developer', 'visitor', 'operator']) {
    tokens[user] = await fetchDemoToken(user, address);
  }

  /** Without a body it is a GET. A body that is text goes as it is. */
  async function send(caller, path, body) {
    const response = await fetch(`${address}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...(tokens[caller] && { authorization: `Bearer ${tokens[caller]}` }),
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return { status: response.status, text: await response.text() };
  }
  const json = async (...request) => JSON.parse((await send(...request)).text);

  async function mcp(caller, method, params) {
    const reply = await send(caller, 'mcp-actions/v1', {
      jsonrpc: '2.0',
      id: 1,
      method,
      params,
    });
    const event = /^data: (.*)$/m.exec(reply.text);
    return { ...reply, result: event && JSON.parse(event[1]).result };
  }

  /** Carries out an operation as `developer`, and throws if it is refused. */
  async function operate(id, input) {
    const { status, text } = await send(
      'developer',
      `berth/v1/operations/${id}`,
      { input },
    );
    if (status !== 200) {
      throw new Error(`${id} answered ${status}: ${text}`);
    }
    return JSON.parse(text);
  }

  await waitFor('the groups', async () => {
    const groups = await json('operator', 'catalog/entities?filter=kind=group');
    return ['team-a', 'team-b'].every(group =>
      groups.some(({ metadata }) => metadata.name === group),
    );
  });
  await waitFor('the first reads', async () => {
    const { items } = await json('operator', 'berth/v1/clusters');
    const feed = await send('service', 'berth/v1/inventory?waitSeconds=0');
    return (
      feed.status === 200 &&
      items.every(each => !each.name.startsWith('demo-') || each.state === 'ok')
    );
  });
  return {
    tokens,
    send,
    json,
    mcp,
    operate,
    log: () => readFileSync(run.logFile('portal'), 'utf8'),
  };
}
