import { readVariable } from '../../nomad/render/readVariable';
import { CinderSetup } from './CinderSetup';

// The keys of cloud.conf, and those of the variable.
const LOGIN = {
  'auth-url': 'auth_url',
  'domain-name': 'domain_name',
  'tenant-name': 'project_name',
  username: 'username',
  password: 'password',
  region: 'region_name',
};

// The plugin's reader, gcfg, refuses the \u escapes that toJSON would write.
const ESCAPES = [
  'replaceAll `\\` `\\\\`',
  'replaceAll `"` `\\"`',
  'replaceAll "\\n" `\\n`',
];

/** The controller's cloud.conf, as the data of a template. */
export function cloudConf(setup: CinderSetup): string {
  const lines = [
    '[Global]',
    ...Object.entries(LOGIN).map(
      ([name, key]) =>
        `${name} = "${readVariable(setup.variable, key, ...ESCAPES)}"`,
    ),
    ...(setup.openstackCa ? ['ca-file = /secrets/openstack_ca.pem'] : []),
    ...(setup.ignoreVolumeZone
      ? ['', '[BlockStorage]', 'ignore-volume-az = true']
      : []),
  ];
  return `${lines.join('\n')}\n`;
}
