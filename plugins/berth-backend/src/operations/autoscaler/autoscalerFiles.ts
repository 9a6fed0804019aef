import { AutoscalerRenderInput } from '@berth/backstage-plugin-berth-common';
import { block, comment, writeHcl } from '../../hcl/write';
import { nomadCommandIn } from '../../nomad/render/nomadCommandIn';
import { renderNamespace } from '../../nomad/render/renderNamespace';
import { renderSecretsScript } from '../../nomad/render/renderSecretsScript';
import { autoscalerJob } from './autoscalerJob';
import { AutoscalerSetup, autoscalerSetup } from './autoscalerSetup';

export function autoscalerFiles(input: AutoscalerRenderInput) {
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
   ${nomadCommandIn(region, 'namespace apply', 'namespace.hcl')}
   ${nomadCommandIn(region, 'node pool apply', 'node-pool.hcl')}
   \`\`\`

4. Make the token, store it with the certificates and the OpenStack login, and run the job. The script asks for what the environment does not hold.

   \`\`\`sh
   ${nomadCommandIn(region, 'acl policy apply', aclPolicy, 'acl-policy.hcl')}
   bash store-secrets.sh
   ${nomadCommandIn(region, 'job run', 'autoscaler.nomad.hcl')}
   \`\`\`

A job runs on the new servers if it has \`node_pool = "${nodePool}"\`. The scaling policy is the first template in \`autoscaler.nomad.hcl\`.
`;
}
