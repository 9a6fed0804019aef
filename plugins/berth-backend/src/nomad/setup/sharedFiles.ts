import { shellCommand } from '@berth/backstage-plugin-berth-node';
import { nomadCommand } from '../client/nomadCommand';
import { block, writeHcl } from '../hcl/writeHcl';

/** The items of an OpenStack password login, under the names that an openrc file exports. */
export const openstackLogin = [
  {
    key: 'auth_url',
    from: 'answer',
    env: 'OS_AUTH_URL',
    prompt: 'Keystone address',
  },
  {
    key: 'domain_name',
    from: 'answer',
    env: 'OS_USER_DOMAIN_NAME',
    prompt: 'Domain of the user and the project',
  },
  {
    key: 'project_name',
    from: 'answer',
    env: 'OS_PROJECT_NAME',
    prompt: 'Project',
  },
  { key: 'username', from: 'answer', env: 'OS_USERNAME', prompt: 'User' },
  {
    key: 'password',
    from: 'hidden-answer',
    env: 'OS_PASSWORD',
    prompt: 'Password',
  },
] as const;

/** For a cloud whose certificate no public authority signed. */
export const openstackCa = {
  key: 'openstack_ca',
  from: 'file',
  env: 'OS_CACERT',
  prompt: "Path of OpenStack's CA certificate",
} as const;

/** A file for `nomad namespace apply`. Berth takes the owner of what is in it from its meta. */
export function renderNamespace(name: string, owner: string): string {
  return writeHcl({ name }, block('meta', { owner }));
}

/** An item of a Nomad variable, and where the script gets it. */
export type SecretItem = { key: string } & (
  | { from: 'answer' | 'hidden-answer' | 'file'; env: string; prompt: string }
  | { from: 'new-token'; command: string }
);

const FUNCTIONS = `umask 077
items=$(mktemp -d)
trap 'rm -rf "$items"' EXIT

# ask ENVIRONMENT_VARIABLE PROMPT [FLAG]
ask() {
  value=\${!1-}
  [ -n "$value" ] || IFS= read -r \${3-} -p "$2: " value || true
  [ -z "\${3-}" ] || echo >&2
  [ -n "$value" ] || { echo "Nothing was stored. Set $1 or answer: $2" >&2; exit 1; }
}

# printf is built into bash, so no process gets a secret as an argument.
keep() { printf %s "$value" >"$items/$1"; }`;

/** A bash script that stores secrets in one Nomad variable, and keeps them out of the shell's history and of process arguments. */
export function renderSecretsScript(options: {
  region?: string;
  namespace: string;
  path: string;
  items: SecretItem[];
}): string {
  const { region, namespace, path, items } = options;
  const exists = nomadCommand('var get', { region, namespace }, path);
  const put = [
    nomadCommand(
      'var put',
      { region, force: true, out: 'none', namespace },
      path,
    ),
    ...items.map(({ key }) => `${key}=@"$items/${key}"`),
  ];
  return `#!/usr/bin/env bash
# Stores the job's secrets in a Nomad variable. Each is taken from the environment, or asked for.
set -euo pipefail

if [ "\${1-}" != --replace ] && ${exists} </dev/null >/dev/null 2>&1; then
  ${shellCommand('echo', `The variable ${path} exists. To replace all of it, add --replace.`)} >&2
  exit 1
fi

${FUNCTIONS}

${items.map(collect).join('\n')}

${put.join(' \\\n  ')}
${shellCommand('echo', `Stored ${path}.`)}
`;
}

function collect(item: SecretItem): string {
  if (item.from === 'new-token') {
    // A variable cannot hold an empty item, and the job waits for a missing one.
    return `if ! value=$(${item.command} 2>"$items/.error"); then
  grep -q 'ACL support disabled' "$items/.error" || { cat "$items/.error" >&2; exit 1; }
  echo 'ACLs are off, so no token was made. If you turn them on, run this again with --replace.' >&2
  value=00000000-0000-0000-0000-000000000000
fi
keep ${item.key}`;
  }
  const flags = item.from === 'hidden-answer' ? ['-s'] : [];
  const ask = shellCommand('ask', item.env, item.prompt, ...flags);
  return item.from === 'file'
    ? `${ask}\ncat <"$value" >"$items/${item.key}"`
    : `${ask}\nkeep ${item.key}`;
}
