import { shellCommand } from '../../findings/shellCommand';
import { nomadCommandIn } from './nomadCommandIn';

/** An item of a Nomad variable, and where the script gets it. */
export type SecretItem = { key: string } & (
  | { from: 'answer' | 'hidden-answer' | 'file'; env: string; prompt: string }
  | { from: 'command'; command: string }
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

/** A bash script that stores secrets in one Nomad variable, past the shell's history and any argv. */
export function renderSecretsScript(options: {
  region?: string;
  namespace: string;
  path: string;
  items: SecretItem[];
}): string {
  const { region, namespace, path, items } = options;
  const target = ['-out=none', `-namespace=${namespace}`, path];
  const exists = nomadCommandIn(region, 'var get', ...target.slice(1));
  const put = [
    nomadCommandIn(region, 'var put', '-force', ...target),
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
  if (item.from === 'command') {
    return `value=$(${item.command})\nkeep ${item.key}`;
  }
  const flags = item.from === 'hidden-answer' ? ['-s'] : [];
  const ask = shellCommand('ask', item.env, item.prompt, ...flags);
  return item.from === 'file'
    ? `${ask}\ncat <"$value" >"$items/${item.key}"`
    : `${ask}\nkeep ${item.key}`;
}
