// The stand-in for Glance and Neutron: the little that Nova and the autoscaler's plugin ask of them.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

type Item = Record<string, unknown>;

const image = (id: string) => ({
  id,
  name: 'image',
  status: 'active',
  visibility: 'public',
  size: 1,
  min_disk: 0,
  min_ram: 0,
  disk_format: 'raw',
  container_format: 'bare',
  tags: [],
  created_at: '2026-01-01T00:00:00Z',
  updated_at: '2026-01-01T00:00:00Z',
});

const lists: Record<string, Item[]> = {
  images: [image(randomUUID())],
  networks: [
    {
      id: randomUUID(),
      name: 'private',
      tenant_id: 'admin',
      shared: true,
      subnets: [randomUUID()],
    },
  ],
  ports: [],
};
const FILTERS = ['id', 'name', 'device_id'];

function replyTo(method: string, url: URL, body: string): object {
  const path = url.pathname.replace(/\.json$/, '');
  const last = path.replace(/.*\//, '');
  if (path.includes('/schemas/')) {
    const keys = Object.keys(image(''));
    return {
      name: 'image',
      properties: Object.fromEntries(keys.map(key => [key, {}])),
      additionalProperties: { type: 'string' },
      links: [],
    };
  }
  if (path.startsWith('/v2/images/')) {
    return image(last);
  }
  if (path.includes('/quotas/')) {
    return { quota: { port: -1 } };
  }
  if (path.includes('/ports/') || (last === 'ports' && method === 'POST')) {
    return { port: changePort(method, last, body) };
  }
  if (path.includes('/networks/')) {
    return { network: lists.networks[0] };
  }
  // Any other path is a list, which is named like it.
  const name = last.replaceAll('-', '_');
  const matches = (item: Item) =>
    FILTERS.every(key => {
      const wanted = url.searchParams.getAll(key);
      return wanted.length === 0 || wanted.includes(String(item[key]));
    });
  return { [name]: (lists[name] ?? []).filter(matches) };
}

function changePort(method: string, id: string, body: string): Item {
  const port = {
    id: randomUUID(),
    mac_address: 'fa:16:3e:00:00:01',
    admin_state_up: true,
    status: 'ACTIVE',
    fixed_ips: [],
    ...lists.ports.find(each => each.id === id),
    ...(body && JSON.parse(body).port),
  };
  lists.ports = [
    ...lists.ports.filter(each => each.id !== port.id),
    ...(method === 'DELETE' ? [] : [port]),
  ];
  return port;
}

createServer(async (request, response) => {
  const { method = '', url = '' } = request;
  console.log(method, url);
  const body = await text(request);
  response.setHeader('content-type', 'application/json');
  response.end(
    JSON.stringify(replyTo(method, new URL(url, 'http://127.0.0.1'), body)),
  );
}).listen(Number(process.argv[2]), '127.0.0.1');
