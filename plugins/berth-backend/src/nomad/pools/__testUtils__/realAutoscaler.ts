import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  readFileSync,
  rmSync,
  copyFileSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { findProgram, freePort, waitFor, withinSandbox } from '@berth/sandbox';

/** Each policy lists all nodes at each evaluation, so many at once time out. */
const POOLS_PER_AGENT = 30;

/** The release of the `nomad-autoscaler` on PATH. */
export function autoscalerVersion() {
  const printed = execFileSync('nomad-autoscaler', ['version'], {
    encoding: 'utf8',
  });
  return /v(\d+\.\d+\.\d+)/.exec(printed)[1];
}

/**
 * Runs the real agent and Nova plugin on generated pools, against stand-ins that change nothing.
 * A dry run would not do: 0.4.6 crashes in one when a pool is outside its bounds.
 * Gives the size that it chose for each, or null where it left the pool alone.
 */
export async function decideWithAutoscaler(pools, prometheusUrl) {
  const decisions = {};
  for (let start = 0; start < pools.length; start += POOLS_PER_AGENT) {
    const some = pools.slice(start, start + POOLS_PER_AGENT);
    Object.assign(decisions, await runAgent(some, prometheusUrl));
  }
  return decisions;
}

async function runAgent(pools, prometheusUrl) {
  const { server, address } = await serveNomadAndNova(pools);
  try {
    return await withinSandbox(async run => {
      const policies = join(run.dir, 'policies');
      const plugins = join(run.dir, 'plugins');
      [policies, plugins].forEach(directory => mkdirSync(directory));
      copyFileSync(findProgram('os-nova'), join(plugins, 'os-nova'));
      for (const { name, text } of pools) {
        writeFileSync(join(policies, `${name}.hcl`), text);
      }
      writeFileSync(
        join(run.dir, 'agent.hcl'),
        agentConfig(address, prometheusUrl),
      );
      const log = run.logFile('autoscaler');
      rmSync(log, { force: true });
      run.serve({
        name: 'autoscaler',
        command: 'nomad-autoscaler',
        args: [
          'agent',
          '-config=agent.hcl',
          `-policy-dir=${policies}`,
          `-plugin-dir=${plugins}`,
          '-http-bind-address=127.0.0.1',
          `-http-bind-port=${await freePort()}`,
          '-log-json',
          '-log-level=trace',
        ],
      });
      const decisions = await waitFor(
        'a decision on every pool',
        () => readDecisions(readFileSync(log, 'utf8'), pools),
        { intervalMs: 1000 },
      );
      await run.stop();
      return decisions;
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

function agentConfig(address, prometheusUrl) {
  return `
nomad { address = "${address}" }
policy {
  default_evaluation_interval = "2s"
  source "nomad" { enabled = false }
}
apm "prometheus" {
  driver = "prometheus"
  config = { address = "${prometheusUrl}" }
}
target "os-nova" {
  driver = "os-nova"
  config = {
    auth_url    = "${address}/v3"
    domain_name = "Default"
    username    = "any"
    password    = "any"
  }
}`;
}

const EVALUATED = /^received policy for evaluation|target (is )?not ready$/;
const NOT_LOADED = /policy is disabled|failed to (decode|validate) file/;

/** The agent has no API for its decisions, so they come from its log. Throws while one is missing. */
function readDecisions(log, pools) {
  const namesById = new Map();
  const seen = new Map(pools.map(({ name }) => [name, { evaluations: 0 }]));
  for (const line of log.match(/^\{.*\}$/gm)) {
    const { '@message': message, policy_id: id, to, count } = JSON.parse(line);
    const named = line.match(/\bpool-\d{3}\b/g);
    if (named && id) namesById.set(id, named[0]);
    for (const name of new Set(named ?? [namesById.get(id)])) {
      const pool = seen.get(name) ?? {};
      pool.evaluations += EVALUATED.test(message) ? 1 : 0;
      pool.isRefused ||= NOT_LOADED.test(line);
      pool.count ??= message === 'scaling target' ? (to ?? count) : undefined;
    }
  }
  return Object.fromEntries(
    Array.from(seen, ([name, { count, evaluations, isRefused }]) => {
      // An evaluation is over for certain only when a later one has begun.
      if (count === undefined && evaluations < 2 && !isRefused) {
        throw new Error(`${name} has been evaluated ${evaluations} times`);
      }
      // The plugin does nothing for a count of -1.
      return [name, count === undefined || count === -1 ? null : count];
    }),
  );
}

/** The little of Nomad, Keystone and Nova that the agent and the plugin read. It changes nothing. */
async function serveNomadAndNova(pools) {
  const nodes = pools.flatMap(pool => pool.nodes);
  const allocations = pools.flatMap(pool => pool.allocations);
  const replyTo = ({ origin, pathname, searchParams }) => {
    const [, nodeId, part] = /^\/v1\/node\/([^/]+)(.*)/.exec(pathname) ?? [];
    if (nodeId) {
      return part
        ? allocations.filter(({ NodeID }) => NodeID === nodeId)
        : nodes.find(({ ID }) => ID === nodeId);
    }
    const tagged = pools.find(
      ({ name }) => searchParams.get('tags') === `na_pool:${name}`,
    );
    const catalog = ['compute', 'image', 'network'].map(type => ({
      type,
      endpoints: [
        { interface: 'public', region: 'RegionOne', url: `${origin}/v2/` },
      ],
    }));
    return {
      '/v1/nodes': nodes,
      '/v3/auth/tokens': { token: { catalog } },
      '/v2/servers/detail': {
        servers: tagged?.servers.map(status => ({ status })),
      },
    }[pathname];
  };
  const server = createServer(({ method, url, headers }, response) => {
    const reply = replyTo(new URL(url, `http://${headers.host}`));
    const success = method === 'POST' ? 201 : 200;
    response.writeHead(reply ? success : 404, {
      'content-type': 'application/json',
      'x-subject-token': 'any',
      'x-nomad-index': '1',
      'x-nomad-lastcontact': '0',
    });
    response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${server.address().port}` };
}
