import { ANNOTATION_OWNER } from '@berth/backstage-plugin-berth-common';
import { parseQuantity } from '../collections/parseQuantity';
import { KubernetesClient, ObjectAddress, pathOf } from '../KubernetesClient';
import { ObjectMeta } from '../sync/ObjectMeta';
import { LABEL_DIRECT_WORKLOAD } from './directDelivery';
import { LABEL_WORKLOAD_NAME } from './workloadManifest';

const CLAIMS = { apiVersion: 'v1', plural: 'persistentvolumeclaims' };
const DELIVERY_VERBS = ['get', 'list', 'create', 'patch', 'update'];

export interface StoredClaim {
  /** The workload that it was made for, and that one's owner, where its metadata tells. */
  workload?: string;
  owner?: string;
  deleting: boolean;
  size?: string;
  storageClass?: string;
  accessModes: string[];
}

type Amounts = Record<string, string>;

/** Asks, with the read credential, whether claims can be made. */
export class StorageReader {
  constructor(private readonly client: KubernetesClient) {}

  async findClaim(
    namespace: string,
    name: string,
  ): Promise<StoredClaim | undefined> {
    const claim = await this.client.find<{
      metadata: ObjectMeta;
      spec: {
        accessModes?: string[];
        storageClassName?: string;
        resources?: { requests?: Amounts };
      };
    }>({ ...CLAIMS, namespace, name });
    if (!claim) {
      return undefined;
    }
    const { labels = {}, annotations = {}, deletionTimestamp } = claim.metadata;
    return {
      workload: labels[LABEL_WORKLOAD_NAME] ?? labels[LABEL_DIRECT_WORKLOAD],
      owner: annotations[ANNOTATION_OWNER],
      deleting: Boolean(deletionTimestamp),
      size: claim.spec.resources?.requests?.storage,
      storageClass: claim.spec.storageClassName,
      accessModes: claim.spec.accessModes ?? [],
    };
  }

  async classes(): Promise<{ names: string[]; defaultName?: string }> {
    const items = await this.list<{ metadata: ObjectMeta }>({
      apiVersion: 'storage.k8s.io/v1',
      plural: 'storageclasses',
    });
    // Of several defaults, Kubernetes takes the newest.
    const [newest] = items
      .map(({ metadata }) => metadata)
      .filter(({ annotations = {} }) =>
        ['storageclass.kubernetes.io', 'storageclass.beta.kubernetes.io'].some(
          prefix => annotations[`${prefix}/is-default-class`] === 'true',
        ),
      )
      .sort(
        (a, b) =>
          Date.parse(b.creationTimestamp) - Date.parse(a.creationTimestamp),
      );
    return {
      names: items.map(({ metadata }) => metadata.name),
      defaultName: newest?.name,
    };
  }

  /** What each quota of a namespace has left of each resource that it limits. */
  async quotaLeft(
    namespace: string,
  ): Promise<Array<{ quota: string; resource: string; left: number }>> {
    const items = await this.list<{
      metadata: ObjectMeta;
      spec?: { hard?: Amounts };
      status?: { used?: Amounts };
    }>({
      apiVersion: 'v1',
      plural: 'resourcequotas',
      namespace,
    });
    return items.flatMap(({ metadata, spec, status }) =>
      Object.entries(spec?.hard ?? {}).map(([resource, hard]) => ({
        quota: metadata.name,
        resource,
        left: Math.max(
          0,
          (parseQuantity(hard) ?? 0) -
            (parseQuantity(status?.used?.[resource]) ?? 0),
        ),
      })),
    );
  }

  /** Of the verbs that kapp needs on claims, those that a service account lacks. */
  async deniedVerbs(namespace: string, account: string): Promise<string[]> {
    const apiVersion = 'authorization.k8s.io/v1';
    const denied = await Promise.all(
      DELIVERY_VERBS.map(async verb => {
        const { status } = await this.client.request<{
          status: { allowed: boolean };
        }>({
          method: 'POST',
          path: pathOf({ apiVersion, plural: 'subjectaccessreviews' }),
          body: {
            apiVersion,
            kind: 'SubjectAccessReview',
            spec: {
              user: `system:serviceaccount:${namespace}:${account}`,
              groups: [
                'system:authenticated',
                'system:serviceaccounts',
                `system:serviceaccounts:${namespace}`,
              ],
              resourceAttributes: { namespace, verb, resource: CLAIMS.plural },
            },
          },
        });
        return status.allowed ? [] : [verb];
      }),
    );
    return denied.flat();
  }

  private async list<Item>(address: ObjectAddress): Promise<Item[]> {
    return (await this.client.find<{ items?: Item[] }>(address))?.items ?? [];
  }
}
