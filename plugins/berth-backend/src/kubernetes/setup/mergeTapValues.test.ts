import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { parse } from 'yaml';
import { mergeScript } from './mergeScript';
import { mergeTapValues } from './mergeTapValues';
import { decodeTapValues } from './readTapValues';

const STOCK = ['web', 'server', 'worker'];
const ours = {
  type: 'server-with-volumes',
  cluster_config_template_name: 'berth-server-with-volumes',
};
const file = `# Zürich
profile:   build
supply_chain: 'testing_scanning'   # since the audit

ootb_supply_chain_testing_scanning:
    gitops: {ssh_secret: hunter2}
    note: |
      hunter2

# Shared by all packages
shared:
    password: "hunter2"
`;
const basic = (rest: string) =>
  `profile: full\nootb_supply_chain_basic:${rest}`;
const list = (rest: string) =>
  basic(`\n  password: hunter2\n  supported_workloads:${rest}`);
const folder = createMockDirectory();
const runScript = (script: string, values: string) => {
  folder.setContent({ 'tap-values.yaml': values });
  execFileSync('sh', ['-c', script], { cwd: folder.path, stdio: 'pipe' });
  return folder.resolve('tap-values.merged.yaml');
};

describe.each([
  ['a commented file', file, STOCK],
  [
    'CRLF and a byte-order mark',
    `\ufeff${file.replaceAll('\n', '\r\n')}`,
    STOCK,
  ],
  ['a ytt header', `#@data/values\n---\n${file}`, STOCK],
  ['no section, and no last line end', 'profile: full # all', STOCK],
  ['no section, after a byte-order mark', '\ufeffprofile: full\n', STOCK],
  ['an end marker', 'profile: full\n...\n', STOCK],
  ['an empty section', basic('\nshared: {}\n'), STOCK],
  ['an empty section with a comment', basic(' # later\n'), STOCK],
  ['a section on one line', basic(' { password: hunter2 }\n'), STOCK],
  ['JSON', '{"profile":"full","shared":{"password":"hunter2"}}', STOCK],
  ['an empty list', list(' []\n'), STOCK],
  ['a list of its own', list('\n  - type: web # only\n  other: 1\n'), ['web']],
  ['an indented list', list('\n    - type: web\n      a: b\n'), ['web']],
  ['a list on one line', list(' [{ type: web }]\n'), ['web']],
  [
    'volumes-template',
    list(
      '\n  - type: server-with-volumes\n    cluster_config_template_name: volumes-template # old\n',
    ),
    [],
  ],
])('tap-values with %s', (_, source, types) => {
  it('gains the type, and keeps its values and comments', () => {
    const { merged } = mergeTapValues(source);
    const before = parse(source);
    const key = `ootb_supply_chain_${before.supply_chain ?? 'basic'}`;
    expect(parse(merged)).toEqual({
      ...before,
      [key]: {
        ...before[key],
        supported_workloads: expect.arrayContaining([
          ours,
          ...types.map(type => expect.objectContaining({ type })),
        ]),
      },
    });
    expect(parse(merged)[key].supported_workloads).toHaveLength(
      types.length + 1,
    );
    expect(merged.match(/#.*/g)).toEqual(source.match(/#.*/g));
    expect(mergeTapValues(merged)).toEqual({
      merged,
      summary: expect.stringContaining('already'),
    });
  });

  it('gets the same from a script that holds none of its secrets', () => {
    const { merged } = mergeTapValues(source);
    const script = mergeScript(source);
    expect(script).not.toMatch(/hunter2|\r/);
    const result = runScript(script, source);
    // With no byte-order mark, and with a last line end.
    expect(readFileSync(result, 'utf8')).toBe(
      merged.replace(/^\ufeff/, '').replace(/(?<!\n)$/, '\n'),
    );
    expect(statSync(result).mode & 0o777).toBe(0o600);
  });
});

it('changes no line of a file in block style', () => {
  const crlf = file.replaceAll('\n', '\r\n');
  const { splice } = mergeTapValues(crlf);
  expect(splice.end).toBe(splice.start);
  expect(splice.text).toMatch(/^( {4}.*\r\n)+$/);
});

it.each([
  ['CRLF', file.replaceAll('\n', '\r\n'), '\r\n'],
  ['no last line end', file.trimEnd(), '\n'],
  ['a byte-order mark', `\ufeff${file}`, '\n'],
])('has its script take the pasted file with %s', (_, copy, lineEnd) => {
  const result = runScript(mergeScript(file), copy);
  expect(readFileSync(result, 'utf8')).toBe(
    mergeTapValues(file).merged.replaceAll('\n', lineEnd),
  );
});

it.each([
  ['has grown since', `# more\n${file}`],
  [
    'has the same length',
    file.replace('profile:   build\n', '').concat('profile:   build\n'),
  ],
])('has its script refuse a file that %s', (_, other) => {
  expect(() => runScript(mergeScript(file), other)).toThrow('Render it again');
});

it.each([
  ['Line 2', 'profile: full\npassword: "hunter2" hunter2\n'],
  ['DUPLICATE_KEY', 'profile: full\nhunter2: 1\nhunter2: 2\n'],
  ['MULTIPLE_DOCS', 'profile: full\n---\na: hunter2\n'],
  ['drops line breaks', 'profile: full password: hunter2'],
  ['Line 3 has a no-break space', basic('\n\u00a0\u00a0a: hunter2\n')],
  ['Line 1 has a no-break space', 'profile:\u00a0hunter2\n'],
  ['aliases', 'profile: full\npassword: *hunter2\n'],
  ['not a Secret', 'kind: Secret\nstringData: { a: hunter2 }\n'],
  ['not a Secret', '- hunter2\n'],
  ['supply_chain must be', 'supply_chain: hunter2\n'],
  ['no supply chain', 'profile: run\n'],
  ['must be a map', basic(' hunter2\n')],
  ['anchor', basic(' &all\n  a: hunter2\nother: *all\n')],
  ['anchor', `other: &all { a: hunter2 }\n${basic(' *all\n')}`],
])('refuses with "%s", and quotes nothing (%#)', (advice, source) => {
  expect(() => mergeTapValues(source)).toThrow(advice);
  expect(() => mergeTapValues(source)).not.toThrow('hunter2');
});

it('reads base64 whose line breaks a form has turned into spaces', () => {
  const source = `\ufeff${file}`;
  const pasted = Buffer.from(source)
    .toString('base64')
    .replace(/.{76}/g, '$& ');
  expect(decodeTapValues(pasted)).toBe(source);
  expect(decodeTapValues(source)).toBe(source);
  expect(() =>
    decodeTapValues(Buffer.from(source, 'utf16le').toString('base64')),
  ).toThrow('UTF-8');
});
