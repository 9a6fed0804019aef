// The stand-in for Glance and Neutron: the little that Nova asks of them for a server with no network.
import { createServer } from 'node:http';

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

function replyTo(path: string): object {
  const last = path.replace(/\.json$/, '').replace(/.*\//, '');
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
  // Any other path is a list, which is named like it.
  return { [last.replaceAll('-', '_')]: [] };
}

createServer(({ method, url = '' }, response) => {
  console.log(method, url);
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(replyTo(url.split('?')[0])));
}).listen(Number(process.argv[2]), '127.0.0.1');
