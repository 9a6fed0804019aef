import { block, comment } from '../../hcl/write';
import { writeStaticTemplate } from '../../nomad/render/writeStaticTemplate';
import { AutoscalerSetup } from './autoscalerSetup';

/** The autoscaler's own config, as the data of a template. Its token and login are in its environment. */
export function agentConfig(setup: AutoscalerSetup): string {
  const file = (key: string) =>
    setup.secrets.some(item => item.key === key)
      ? `/secrets/${key}.pem`
      : undefined;
  return writeStaticTemplate(
    block('nomad', {
      address: setup.nomadAddress,
      region: setup.region,
      ca_cert: file('nomad_ca'),
      client_cert: file('nomad_cert'),
      client_key: file('nomad_key'),
    }),
    comment(
      'This autoscaler scales nodes, and leaves the scaling blocks of jobs to another.',
    ),
    block('policy', block(['source', 'nomad'], { enabled: false })),
    block(
      ['target', 'os-nova'],
      { driver: 'os-nova' },
      {
        config: {
          map: {
            region_name: setup.openstackRegion,
            name_attribute: setup.nameAttribute,
            ...(setup.openstackCa && { cacert_file: file('openstack_ca') }),
          },
        },
      },
    ),
  );
}
