import { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { ClaimExpander } from '../../kubernetes/write/expansion/ClaimExpander';
import { ClaimObserver } from '../../kubernetes/write/expansion/ClaimObserver';
import { KubernetesTarget } from '../kubernetes/KubernetesTargets';

interface Connection {
  observer: ClaimObserver;
  expander: ClaimExpander;
}

// One for each cluster, so that its sockets are used again.
const connections = new WeakMap<KubernetesTarget, Connection>();

/** Throws unless the config allows writes in the namespace. */
export function connectForExpansion(
  target: KubernetesTarget,
  namespace: string,
  timeoutMilliseconds: number,
): Connection {
  target.writerFor(namespace);
  let connection = connections.get(target);
  if (!connection) {
    const { name, endpoint, write, offlineExpansionDrivers } = target.config;
    const read = new KubernetesClient({ name, endpoint, timeoutMilliseconds });
    connection = {
      observer: new ClaimObserver(read, offlineExpansionDrivers),
      expander: new ClaimExpander({
        read,
        write: new KubernetesClient({
          name,
          endpoint: { ...endpoint, token: write?.token },
          timeoutMilliseconds,
        }),
      }),
    };
    connections.set(target, connection);
  }
  return connection;
}
