import { pathOf } from './KubernetesClient';
import { KubernetesTargets } from './KubernetesTargets';

const apiVersion = 'authorization.k8s.io/v1';
const KEPT_MILLISECONDS = 30_000;

/** Tells where Berth's write account has its role, so that no button leads to a refusal by the cluster. */
export class WriterRights {
  private readonly answers = new Map<string, Promise<boolean>>();

  constructor(private readonly targets: KubernetesTargets) {}

  /** True also when the cluster does not say, since the operation itself will. */
  has(
    { cluster, namespace = '' }: { cluster: string; namespace?: string },
    right: { verb: string; group?: string; resource: string },
  ): Promise<boolean> {
    const key = JSON.stringify([cluster, namespace, right]);
    let answer = this.answers.get(key);
    if (!answer) {
      answer = this.ask(cluster, { namespace, ...right }).catch(() => true);
      this.answers.set(key, answer);
      setTimeout(() => this.answers.delete(key), KEPT_MILLISECONDS).unref();
    }
    return answer;
  }

  private async ask(
    cluster: string,
    resourceAttributes: { namespace: string },
  ) {
    const review = await this.targets
      .get(cluster)
      .writeClientFor(resourceAttributes.namespace)
      .request<{ status: { allowed: boolean } }>({
        method: 'POST',
        path: pathOf({ apiVersion, plural: 'selfsubjectaccessreviews' }),
        body: {
          apiVersion,
          kind: 'SelfSubjectAccessReview',
          spec: { resourceAttributes },
        },
      });
    return review.status.allowed;
  }
}
