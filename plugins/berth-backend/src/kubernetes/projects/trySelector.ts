import { toError } from '@backstage/errors';
import { hasStatus } from '../../connection/ClusterError';
import { toOneLine } from '../collections/toOneLine';
import { KubernetesClient, pathOf } from '../KubernetesClient';
import { Flavour } from '../write/ClusterReader';
import { AdmittedPod, trialPod } from '../write/trialPod';
import { hasLabels } from './hasLabels';

/** What a dry-run pod showed of a project's node selector. */
export type Trial =
  | { outcome: 'applied' }
  | { outcome: 'ignored'; clusterFlavour: Flavour }
  | {
      outcome: 'unknown';
      /** One plain sentence. */
      reason: string;
      /** Whether this is no news about an earlier trial: the cluster was away, or the quota full. */
      passing?: boolean;
    };

/** Asks admission, with the write credential, what it makes of a pod. Nothing is stored. */
export async function trySelector(options: {
  writeClient: KubernetesClient;
  readFlavour(): Promise<Flavour>;
  namespace: string;
  labels: Record<string, string>;
  signal: AbortSignal;
}): Promise<Trial> {
  const { writeClient, namespace, labels, signal } = options;
  try {
    const clusterFlavour = await options.readFlavour();
    const { spec } = await writeClient.request<AdmittedPod>({
      method: 'POST',
      path: pathOf({ apiVersion: 'v1', plural: 'pods', namespace }),
      query: { dryRun: 'All' },
      body: trialPod(namespace, clusterFlavour),
      signal,
    });
    return hasLabels(spec?.nodeSelector, labels)
      ? { outcome: 'applied' }
      : { outcome: 'ignored', clusterFlavour };
  } catch (error) {
    const { message } = toError(error);
    if (message.includes('cannot create resource')) {
      return {
        outcome: 'unknown',
        reason: `Berth may not try a pod here: the role berth-workload-writer is not bound to its write account in ${namespace}.`,
      };
    }
    return {
      outcome: 'unknown',
      reason: `A trial pod was not admitted: ${toOneLine(message)}.`,
      passing:
        !hasStatus(error, 400, 401, 403, 422) ||
        message.includes('exceeded quota'),
    };
  }
}
