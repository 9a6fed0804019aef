import { AutoscalerRenderInput } from '@berth/backstage-plugin-berth-common';
import { nomadCommand } from '../../client/nomadCommand';
import { openstackCa, openstackLogin, SecretItem } from '../sharedFiles';

/** The input with its defaults, and the names on which the files must agree. */
export interface AutoscalerSetup extends AutoscalerRenderInput {
  nodeClass: string;
  nodePool: string;
  job: string;
  aclPolicy: string;
  /** Nomad lets a job read this variable with no policy. */
  variable: string;
  secrets: SecretItem[];
}

const NOMAD_CA: SecretItem = {
  key: 'nomad_ca',
  from: 'file',
  env: 'NOMAD_CACERT',
  prompt: "Path of Nomad's CA certificate",
};

// Not NOMAD_CLIENT_CERT and NOMAD_CLIENT_KEY, which are the operator's own.
const CLIENT_CERTIFICATE: SecretItem[] = [
  {
    key: 'nomad_cert',
    from: 'file',
    env: 'AUTOSCALER_CLIENT_CERT',
    prompt: "Path of the autoscaler's client certificate",
  },
  {
    key: 'nomad_key',
    from: 'file',
    env: 'AUTOSCALER_CLIENT_KEY',
    prompt: 'Path of its private key',
  },
];

export function autoscalerSetup(input: AutoscalerRenderInput): AutoscalerSetup {
  const { name, namespace, region } = input;
  const job = `autoscaler-${name}`;
  // ACL policies have no namespace of their own.
  const aclPolicy = `${namespace}-${job}`;
  const tls = input.nomadAddress.startsWith('https:');
  const createToken = nomadCommand('acl token create', {
    region,
    name: aclPolicy,
    policy: aclPolicy,
    t: '{{ .SecretID }}',
  });
  return {
    ...input,
    nodeClass: input.nodeClass ?? name,
    nodePool: input.nodePool ?? name,
    job,
    aclPolicy,
    variable: `nomad/jobs/${job}`,
    secrets: [
      ...openstackLogin,
      ...(input.openstackCa ? [openstackCa] : []),
      ...(tls ? [NOMAD_CA] : []),
      ...(tls && input.clientCertificate ? CLIENT_CERTIFICATE : []),
      // Last, so that a missing answer leaves no token behind.
      { key: 'nomad_token', from: 'new-token', command: createToken },
    ],
  };
}
