import { Endpoint } from '../connection/ClusterConnection';
import { ConfigSection } from './ConfigSection';
import { fileContent, TextSource } from './fileContent';
import { GroupMapping, readGroupMapping } from './readGroupMapping';
import { KubernetesNodePoolConfig, readNodePools } from './readNodePools';
import { readWrite, WriteConfig } from './readWrite';

const IN_CLUSTER = '/var/run/secrets/kubernetes.io/serviceaccount';
const UI_KINDS = ['openshift', 'headlamp'] as const;

export interface KubernetesClusterConfig {
  name: string;
  endpoint: Endpoint;
  ui?: { url: string; kind: (typeof UI_KINDS)[number] };
  prometheusUrl?: string;
  offlineExpansionDrivers: string[];
  write?: WriteConfig;
  nodePools: KubernetesNodePoolConfig[];
  groupMapping: GroupMapping;
}

export function readKubernetesClusters(
  root: ConfigSection,
): KubernetesClusterConfig[] {
  return root.sections('berth.kubernetes').map(cluster => {
    const name = cluster.config.getString('name');
    return {
      name,
      endpoint: readEndpoint(cluster, findLocatedCluster(root, name)),
      ui: readUi(cluster),
      prometheusUrl: cluster.url('prometheusUrl'),
      offlineExpansionDrivers:
        cluster.config.getOptionalStringArray('offlineExpansionDrivers') ?? [],
      write: readWrite(cluster.section('write')),
      nodePools: readNodePools(cluster),
      groupMapping: readGroupMapping(cluster),
    };
  });
}

function findLocatedCluster(
  root: ConfigSection,
  name: string,
): ConfigSection | undefined {
  return root
    .sections('kubernetes.clusterLocatorMethods')
    .filter(method => method.config.getOptionalString('type') === 'config')
    .flatMap(method => method.sections('clusters'))
    .find(cluster => cluster.config.getOptionalString('name') === name);
}

function readEndpoint(
  cluster: ConfigSection,
  located: ConfigSection | undefined,
): Endpoint {
  const url = cluster.url('url') ?? located?.url('url');
  if (!url) {
    throw cluster.invalid(
      'url',
      'set it, or name a cluster of kubernetes.clusterLocatorMethods.',
    );
  }
  const ca = readCa(cluster) ?? (located && readCa(located));
  const token =
    cluster.token() ??
    located?.parsed('serviceAccountToken', text => async () => text);
  if (token) {
    return { url, token, tls: { ca } };
  }
  // As in the Kubernetes plugin, this provider without a token means the pod's own account.
  if (located?.config.getOptionalString('authProvider') === 'serviceAccount') {
    const inCluster = (file: string) =>
      fileContent(`${IN_CLUSTER}/${file}`, "the pod's service account");
    return {
      url,
      token: inCluster('token'),
      tls: { ca: ca ?? inCluster('ca.crt') },
    };
  }
  throw cluster.invalid(
    'token',
    'set token or tokenFile to a credential that reads the cluster.',
  );
}

function readUi(cluster: ConfigSection): KubernetesClusterConfig['ui'] {
  const url = cluster.url('uiUrl');
  const name = cluster.config.getOptionalString('uiKind') ?? 'openshift';
  const kind = UI_KINDS.find(known => known === name);
  if (!kind) {
    throw cluster.invalid('uiKind', `choose ${UI_KINDS.join(' or ')}.`);
  }
  return url === undefined ? undefined : { url, kind };
}

function readCa(cluster: ConfigSection): TextSource | undefined {
  return (
    cluster.file('caFile') ??
    cluster.parsed(
      'caData',
      data => async () => Buffer.from(data, 'base64').toString(),
    )
  );
}
