import {
  AutoscalerRenderInput,
  autoscalerRenderOperation,
  berthResourceCreatePermission,
} from '@berth/backstage-plugin-berth-common';
import {
  createOperation,
  shellCommand,
} from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../../client/nomadCommand';
import { block, comment, writeHcl } from '../../hcl/writeHcl';
import { renderNamespace, renderSecretsScript } from '../sharedFiles';
import { autoscalerJob } from './autoscalerJob';
import { AutoscalerSetup, autoscalerSetup } from './autoscalerSetup';

/** The files come from the input alone, so they reveal nothing about a cluster, not even that it exists. */
export const renderAutoscaler = createOperation({
  definition: autoscalerRenderOperation,
  authorize: ({ cluster, namespace, owner }, { caller }) =>
    caller.require({
      permission: berthResourceCreatePermission,
      subject: { type: 'nomad-autoscaler-pool', cluster, namespace, owner },
    }),
  plan: async input => ({ checks: [], render: () => autoscalerFiles(input) }),
});

function autoscalerFiles(input: AutoscalerRenderInput) {
  const setup = autoscalerSetup(input);
  const { name, namespace, region, owner, nodePool, nodeClass } = setup;
  const files = {
    'README.md': readme(setup),
    'autoscaler.nomad.hcl': autoscalerJob(setup),
    'namespace.hcl': renderNamespace(namespace, owner),
    'node-pool.hcl': writeHcl(
      block(['node_pool', nodePool], {
        description: `Servers of the autoscaled pool ${name}`,
      }),
    ),
    'acl-policy.hcl': writeHcl(
      comment('To list, drain and purge nodes.'),
      block('node', { policy: 'write' }),
      comment(
        'Nomad hides the allocations of other namespaces, and their nodes would seem idle.',
      ),
      block(['namespace', '*'], { capabilities: ['read-job'] }),
    ),
    'client.hcl': writeHcl(
      comment("Goes in the Nomad config directory of the servers' image."),
      { region, datacenter: setup.datacenter },
      block('client', {
        enabled: true,
        node_class: nodeClass,
        node_pool: nodePool,
      }),
    ),
    'store-secrets.sh': renderSecretsScript({
      region,
      namespace,
      path: setup.variable,
      items: setup.secrets,
    }),
  };
  return Object.entries(files).map(([file, content]) => ({
    path: `${setup.job}/${file}`,
    content,
  }));
}

function readme(setup: AutoscalerSetup): string {
  const { name, region, aclPolicy, nodePool } = setup;
  return `# Autoscaler for the pool ${name}

1. Put \`client.hcl\` in the servers' image, beside the config that joins a client to the cluster. A client's \`${setup.nameAttribute}\` must be its server's name in Nova, or it cannot be removed.
2. Start the first server from that image, with the Nova tag \`na_pool:${name}\`. The autoscaler cannot measure an empty pool.
3. With a management token, create the namespace and the node pool. Skip one that exists: applying it would replace its description and meta.

   \`\`\`sh
   ${nomadCommand('namespace apply', { region }, 'namespace.hcl')}
   ${nomadCommand('node pool apply', { region }, 'node-pool.hcl')}
   \`\`\`

4. Make the token, store it with the certificates and the OpenStack login, and run the job. The script asks for what the environment does not hold. If the cluster has ACLs off, skip the first command.

   \`\`\`sh
   ${nomadCommand('acl policy apply', { region }, aclPolicy, 'acl-policy.hcl')}
   bash store-secrets.sh
   ${nomadCommand('job run', { region }, 'autoscaler.nomad.hcl')}
   \`\`\`

A job runs on the new servers if it has \`node_pool = "${nodePool}"\`. The scaling policy is the first template in \`autoscaler.nomad.hcl\`.

## If the pool does not scale

The Nova plugin does nothing while a server of the pool is not \`ACTIVE\`, so one that is stopped or has failed holds up the whole pool. Start or delete it. To find it:

    ${shellCommand('openstack', '--os-compute-api-version', '2.26', 'server', 'list', '--tags', `na_pool:${name}`)}

To have the plugin pass over such servers, add \`ignored_states = "ERROR,SHUTOFF"\` to its \`config\` in the job. They then do not count towards \`max\`, so a fault in the cloud can pile up failed servers.
`;
}
