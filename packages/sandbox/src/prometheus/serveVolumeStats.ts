import { once } from 'node:events';
import { createServer } from 'node:http';
import { ApiClient } from '../ApiClient';
import { Claim } from '../kubernetes/standIns/Claim';
import { toBytes } from '../kubernetes/standIns/toBytes';

const USED = 'sandbox.berth/used';

/** Stands in for the kubelets' volume metrics. A claim's annotation says how much of it is used. */
export async function serveVolumeStats(
  api: ApiClient,
  port: number,
): Promise<void> {
  const server = createServer((_, response) => {
    api
      .request<{ items: Claim[] }>('GET', '/api/v1/persistentvolumeclaims')
      .then(({ items }) => {
        response.setHeader('content-type', 'text/plain; version=0.0.4');
        response.end(items.flatMap(toLines).join(''));
      })
      .catch(() => response.writeHead(503).end());
  });
  // It ends with the launcher, and must not keep it alive.
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
}

function toLines({ metadata, status }: Claim): string[] {
  const wanted = toBytes(metadata.annotations?.[USED] ?? 'none');
  if (!status.capacity || Number.isNaN(wanted)) {
    return [];
  }
  const capacity = toBytes(status.capacity.storage);
  const used = Math.min(wanted, capacity);
  return Object.entries({ capacity, used, available: capacity - used }).map(
    ([figure, bytes]) =>
      `kubelet_volume_stats_${figure}_bytes{namespace="${metadata.namespace}",persistentvolumeclaim="${metadata.name}"} ${bytes}\n`,
  );
}
