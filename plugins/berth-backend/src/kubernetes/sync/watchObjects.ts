import { ClusterError } from '../../connection/ClusterError';
import { KubernetesClient, pathOf } from '../KubernetesClient';
import { KubernetesCollectionSpec } from './KubernetesCollectionSpec';
import { ObjectMeta } from './ObjectMeta';
import { readJsonLines } from './readJsonLines';

type Change = 'ADDED' | 'MODIFIED' | 'DELETED';
type WatchEvent =
  | { type: Change | 'BOOKMARK'; object: { metadata: ObjectMeta } }
  | { type: 'ERROR'; object: { code?: number } };

/** Passes on changes until the server ends the watch. Resolves to the version to go on from. */
export async function watchObjects(
  client: KubernetesClient,
  spec: KubernetesCollectionSpec<unknown>,
  options: {
    since: string;
    milliseconds: number;
    signal: AbortSignal;
    onEvent(type: Change, wire: { metadata: ObjectMeta }): void;
  },
): Promise<string> {
  const seconds = Math.ceil(options.milliseconds / 1000);
  const request = {
    path: pathOf(spec),
    query: {
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion: options.since,
      fieldSelector: spec.fieldSelector,
      timeoutSeconds: seconds,
    },
    holdMilliseconds: seconds * 1000,
    signal: options.signal,
  };
  return client.connection.send(request, async response => {
    let version = options.since;
    for await (const { type, object } of readJsonLines<WatchEvent>(response)) {
      if (type === 'ERROR') {
        const status = object.code || 500;
        throw new ClusterError(
          `the watch ended with ${status}`,
          new Response(null, { status }),
        );
      }
      version = object.metadata.resourceVersion;
      if (type !== 'BOOKMARK') {
        options.onEvent(type, object);
      }
    }
    return version;
  });
}
