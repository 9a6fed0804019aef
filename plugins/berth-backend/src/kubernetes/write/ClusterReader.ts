import { ANNOTATION_OWNER } from '@berth/backstage-plugin-berth-common';
import { hasStatus } from '../../connection/ClusterError';
import { KubernetesClient, pathOf } from '../KubernetesClient';
import { formatSelector } from './formatSelector';
import { addressOf, Manifest } from './Manifest';
import { selectsWorkload, SupplyChain } from './selectsWorkload';
import { Standing, standingOf, StoredObject } from './standingOf';
import { StorageReader } from './StorageReader';
import {
  CARTOGRAPHER,
  LABEL_WORKLOAD_NAME,
  WORKLOAD_TYPE,
} from './workloadManifest';

export type Flavour = 'openshift' | 'kubernetes';

/** What operations ask of a cluster with the read credential, live, before they write. */
export class ClusterReader {
  readonly storage: StorageReader;

  constructor(private readonly client: KubernetesClient) {
    this.storage = new StorageReader(client);
  }

  async inspect(manifest: Manifest): Promise<Standing> {
    return standingOf(manifest, await this.client.find(addressOf(manifest)));
  }

  async flavour(): Promise<Flavour> {
    const isOpenShift = await this.serves(
      'project.openshift.io/v1',
      'projects',
    );
    return isOpenShift ? 'openshift' : 'kubernetes';
  }

  servesWorkloads(): Promise<boolean> {
    return this.serves(CARTOGRAPHER, 'workloads');
  }

  async findNamespace(
    name: string,
  ): Promise<{ owner?: string; terminating: boolean } | undefined> {
    const namespace = await this.client.find<StoredObject>({
      apiVersion: 'v1',
      plural: 'namespaces',
      name,
    });
    return (
      namespace && {
        owner: namespace.metadata?.annotations?.[ANNOTATION_OWNER],
        terminating: Boolean(namespace.metadata?.deletionTimestamp),
      }
    );
  }

  async hasWorkload(namespace: string, name: string): Promise<boolean> {
    const workload = {
      apiVersion: CARTOGRAPHER,
      plural: 'workloads',
      namespace,
      name,
    };
    return (
      (await this.servesWorkloads()) &&
      Boolean(await this.client.find(workload))
    );
  }

  /** Whether there is a Deployment of this name that no supply chain made for a workload of this name. */
  async hasForeignDeployment(
    namespace: string,
    name: string,
  ): Promise<boolean> {
    const deployment = await this.client.find<StoredObject>({
      apiVersion: 'apps/v1',
      plural: 'deployments',
      namespace,
      name,
    });
    return (
      deployment !== undefined &&
      deployment.metadata?.labels?.[LABEL_WORKLOAD_NAME] !== name
    );
  }

  async hasBerthTemplate(): Promise<boolean> {
    const template = await this.client.find<StoredObject>({
      apiVersion: CARTOGRAPHER,
      plural: 'clusterconfigtemplates',
      name: `berth-${WORKLOAD_TYPE}`,
    });
    return template?.metadata?.labels?.['berth/template'] === WORKLOAD_TYPE;
  }

  async countNodes(selector: Record<string, string>): Promise<number> {
    const { items } = await this.client.request<{ items?: unknown[] }>({
      path: pathOf({ apiVersion: 'v1', plural: 'nodes' }),
      query: { labelSelector: formatSelector(selector) },
    });
    return items?.length ?? 0;
  }

  async supplyChainsSelecting(workload: Manifest): Promise<string[]> {
    const list = await this.client.find<{ items?: SupplyChain[] }>({
      apiVersion: CARTOGRAPHER,
      plural: 'clustersupplychains',
    });
    return (list?.items ?? [])
      .filter(chain => selectsWorkload(chain, workload))
      .map(chain => chain.metadata.name);
  }

  // Discovery is open to every account, while reading a CRD takes a right of its own.
  private async serves(apiVersion: string, plural: string): Promise<boolean> {
    try {
      const { resources } = await this.client.request<{
        resources?: Array<{ name: string }>;
      }>({ path: `/apis/${apiVersion}` });
      return resources?.some(({ name }) => name === plural) ?? false;
    } catch (error) {
      if (hasStatus(error, 404)) {
        return false;
      }
      throw error;
    }
  }
}
