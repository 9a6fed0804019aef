import { setTimeout } from 'node:timers/promises';
import { LoggerService } from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import { TextSource } from '../../config/fileContent';
import { hasStatus } from '../../connection/ClusterError';
import { KubernetesClient, pathOf } from '../KubernetesClient';
import { accountOf } from './accountOf';
import { explainRefusal } from './explainRefusal';
import { addressOf, describeManifest, Manifest } from './Manifest';
import { Standing, standingOf } from './standingOf';

const RETRY_MILLISECONDS = 200;

// For a moment, a new namespace lacks Berth's role, its default service account, that
// account's token (before Kubernetes 1.24), its quota's status and OpenShift's id ranges.
const NOT_READY =
  /cannot create resource|error looking up service account|No API token found|status unknown for quota|openshift\.io\/sa\.scc/;

/** Creates objects with the write credential. It never changes or deletes one. */
export class ClusterWriter {
  constructor(
    private readonly options: {
      client: KubernetesClient;
      token: TextSource;
      /** How long a new namespace may take to admit pods. */
      patienceMilliseconds: number;
      logger: LoggerService;
    },
  ) {}

  /** The user name that the cluster knows this credential by. */
  account(): Promise<string> {
    return accountOf(this.options.client, this.options.token);
  }

  async inspect(manifest: Manifest): Promise<Standing> {
    const { client } = this.options;
    return standingOf(manifest, await client.find(addressOf(manifest)));
  }

  /** Creates the object unless it is already there, and tells whether it was missing. */
  async ensure(manifest: Manifest, { dryRun = false } = {}): Promise<boolean> {
    try {
      // Read first: admission, such as a full quota, refuses before the name is seen to be taken.
      return (
        !(await this.holds(manifest)) && (await this.create(manifest, dryRun))
      );
    } catch (error) {
      throw explainRefusal(error, manifest);
    }
  }

  /** What admission makes of an object in a namespace that may be brand new. Nothing is stored. */
  async admit<Admitted>(manifest: Manifest): Promise<Admitted> {
    const deadline = Date.now() + this.options.patienceMilliseconds;
    for (;;) {
      try {
        return await this.post<Admitted>(manifest, true);
      } catch (error) {
        const notReady =
          hasStatus(error, 403, 500) && NOT_READY.test(error.message);
        if (!notReady || Date.now() >= deadline) {
          throw error;
        }
        await setTimeout(RETRY_MILLISECONDS);
      }
    }
  }

  private async holds(manifest: Manifest): Promise<boolean> {
    const standing = await this.inspect(manifest);
    if (standing.state === 'conflict') {
      throw new ConflictError(standing.reason);
    }
    return standing.state === 'same';
  }

  private async create(manifest: Manifest, dryRun: boolean): Promise<boolean> {
    try {
      await this.post(manifest, dryRun);
    } catch (error) {
      // The same request, sent twice at once.
      if (hasStatus(error, 409) && (await this.holds(manifest))) {
        return false;
      }
      throw error;
    }
    if (!dryRun) {
      this.options.logger.info(`Created ${describeManifest(manifest)}`);
    }
    return true;
  }

  // Not server-side apply, which takes over an existing object. Without Strict, unknown fields are pruned.
  private post<Reply>(manifest: Manifest, dryRun: boolean): Promise<Reply> {
    return this.options.client.request<Reply>({
      method: 'POST',
      path: pathOf({ ...addressOf(manifest), name: undefined }),
      query: { fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined },
      body: manifest,
    });
  }
}
