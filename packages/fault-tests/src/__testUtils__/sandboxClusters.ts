import { readConnection } from '@berth/sandbox';

const { nomad, kubernetes } = readConnection();
const writing = ({ writeTokenFile }) => ({
  tokenFile: writeTokenFile,
  namespaces: ['team-*'],
});

/** The sandbox's Nomad in Berth's config, with the tokens from deploy/. Unlike a test's own, it has clients and storage. */
export const sandboxNomad = (overrides = {}) => ({
  name: 'demo-nomad',
  address: nomad.address,
  tokenFile: nomad.readTokenFile,
  write: writing(nomad),
  ...overrides,
});

/** The same for its Kubernetes cluster, which has controllers. */
export const sandboxKubernetes = (overrides = {}) => ({
  name: 'demo-k8s',
  url: kubernetes.url,
  caFile: kubernetes.caFile,
  tokenFile: kubernetes.readTokenFile,
  write: writing(kubernetes),
  nodePools: [{ name: 'special', selector: { type: 'special' } }],
  ...overrides,
});
