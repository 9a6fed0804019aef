import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { readBerthConfig } from '../../config/readBerthConfig';
import { KubernetesCluster } from '../KubernetesCluster';

/** Follows a cluster until `stop`. As in the inventory, a snapshot is taken only after a reported change. */
export function followCluster(cluster, timing = {}, ownership = {}) {
  const config = readBerthConfig(
    new ConfigReader({
      berth: {
        kubernetes: [{ name: 'k8s', ...cluster }],
        ownership,
        timing: { refreshInterval: '1s', ...timing },
      },
    }),
  );
  const source = new KubernetesCluster({
    ...config,
    config: config.kubernetes[0],
    logger: mockServices.logger.mock(),
  });
  const snapshots = [source.snapshot()];
  const stopping = new AbortController();
  const running = source.run({
    signal: stopping.signal,
    onChange: () => snapshots.push(source.snapshot()),
  });
  const record = (name, snapshot = snapshots.at(-1)) =>
    snapshot.records.find(({ resource }) => resource.id === name);
  return {
    snapshots,
    record,
    claim: name => record(name)?.resource,
    codes: name => record(name)?.resource.findings.map(({ code }) => code),
    status: () => source.status(),
    stop: () => {
      stopping.abort();
      return running;
    },
  };
}
