import { gzipSync } from 'node:zlib';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { startBerth } from '../../__testUtils__/startBerth';

jest.setTimeout(60_000);

const TAP_VALUES = 'berth:tap:workload-type:render';
const PLACE = { cluster: 'absent', namespace: 'team-a', owner: 'team-a' };
const SPEC = {
  type: 'csi',
  id: 'data',
  plugin_id: 'cinder',
  external_id: 'disk',
  capability: [
    { access_mode: 'single-node-writer', attachment_mode: 'file-system' },
  ],
};
const HCL = `type = "csi"\nid = "data"\nplugin_id = "cinder"\nexternal_id = "disk"\ncapability {\naccess_mode = "single-node-writer"\nattachment_mode = "file-system"\n}\n`;
const VALUES = 'profile: full\nsupply_chain: basic\n';

const nest = levels => '['.repeat(levels) + ']'.repeat(levels);
const times = (count, item) =>
  Array.from({ length: count }, (_, index) => item(index));
const spec = text => [
  'berth:nomad:volume:register',
  { input: { ...PLACE, spec: text } },
];
const tapValues = text => [TAP_VALUES, { input: { tapValues: text } }];
const service = volumes => ({
  input: { ...PLACE, name: 'db', image: 'mysql', volumes },
});

async function start() {
  const failures = [];
  const auditor = mockServices.auditor.mock({
    createEvent: async ({ eventId }) => ({
      success: async () => {},
      fail: async ({ error }) => failures.push(`${eventId} ${error.name}`),
    }),
  });
  const { url } = await startBerth({ berth: {}, features: [auditor.factory] });
  async function send(path, body, headers = {}) {
    const response = await fetch(
      `${url}/v1/${body ? 'operations/' : ''}${path}`,
      {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: mockCredentials.user.header('user:default/developer'),
          'content-type': 'application/json',
          ...headers,
        },
        body:
          typeof body === 'string' || Buffer.isBuffer(body)
            ? body
            : JSON.stringify(body),
      },
    );
    return `${response.status} ${await response.text()}`;
  }
  return { send, failures };
}

describe('limits', () => {
  // An input that is within its limit gets as far as the cluster, which is not configured.
  const READ = /^40\d .*cluster/;
  // No real setting nests so deeply.
  const PARSED = /^400 .*a volume has no such setting/;

  it.each([
    [
      'the body',
      256 * 1024,
      size => [TAP_VALUES, '{"input":{}}'.padEnd(size)],
      /^200/,
      /^413 .*limit of 256 KiB/,
    ],
    [
      "the body's nesting",
      32,
      levels => [TAP_VALUES, `{"input":${nest(levels - 1)}}`],
      /input: Expected object/,
      /^400 .*more than 32 levels/,
    ],
    [
      'an HCL spec',
      65_536,
      size => spec(HCL.padEnd(size)),
      READ,
      /^400 .*spec: Use at most 65,536/,
    ],
    [
      'a JSON spec',
      65_536,
      size => spec(JSON.stringify(SPEC).padEnd(size)),
      READ,
      /^400 .*spec: Use at most 65,536/,
    ],
    [
      "an HCL spec's nesting",
      32,
      levels => spec(`${HCL}x = ${nest(levels)}`),
      PARSED,
      /^400 .*more than 32 levels/,
    ],
    [
      "a JSON spec's nesting",
      32,
      levels => spec(JSON.stringify({ ...SPEC, x: JSON.parse(nest(levels)) })),
      PARSED,
      /^400 .*more than 32 levels/,
    ],
    [
      'tap-values',
      200_000,
      size => tapValues(`${VALUES}#`.padEnd(size, 'x')),
      /^200/,
      /^400 .*at most 200,000/,
    ],
    [
      "tap-values' nesting",
      32,
      levels => tapValues(`${VALUES}x: ${nest(levels - 1)}\n`),
      /^200/,
      /^400 .*more than 32 levels/,
    ],
    [
      "tap-values' entries",
      3000,
      count =>
        tapValues(
          VALUES + times(count - 2, index => `k${index}: 1\n`).join(''),
        ),
      /^200/,
      /^400 .*more than 3,000 keys/,
    ],
    [
      "a job's volumes",
      8,
      count => [
        'berth:nomad:job:create',
        service(
          times(count, index => ({
            source: `v${index}`,
            mountPath: `/v${index}`,
          })),
        ),
      ],
      READ,
      /^400 .*volumes: Give at most 8/,
    ],
    [
      "a workload's volumes",
      16,
      count => [
        'berth:tap:workload:create',
        service(
          times(count, index => ({
            name: `v${index}`,
            size: '1Gi',
            mountPath: `/v${index}`,
          })),
        ),
      ],
      /^403 |^40\d .*cluster/,
      /^400 .*volumes: Give at most 16/,
    ],
    [
      'a page',
      500,
      limit => [`volumes?limit=${limit}`],
      /^200/,
      /^400 .*limit: A page has from 1 to 500/,
    ],
    [
      'a search',
      200,
      size => [`volumes?search=${'x'.repeat(size)}`],
      /^200/,
      /^400 .*search: .*200/,
    ],
  ])('of %s is %d', async (_, limit, request, accepted, refused) => {
    const { send, failures } = await start();
    expect(await send(...request(limit + 1))).toMatch(refused);
    expect(failures).toEqual([expect.stringMatching(/ InputError$/)]);
    expect(await send(...request(limit))).toMatch(accepted);
  });

  it('name what is wrong with a body, never quote it, and are audited', async () => {
    const { send, failures } = await start();
    const malformed = await send(TAP_VALUES, '{"input":{"tapValues":marker}}');
    expect(malformed).toMatch(/^400 .*not a valid JSON object/);
    expect(malformed).not.toContain('marker');
    expect(
      await send(TAP_VALUES, '{}', { 'content-type': 'text/plain' }),
    ).toMatch(/^400 .*Content-Type/);
    expect(
      await send(TAP_VALUES, gzipSync('{}'.padEnd(2 ** 20)), {
        'content-encoding': 'gzip',
      }),
    ).toMatch(/^413 /);
    expect(await send(TAP_VALUES, nest(100_000))).toMatch(/^400 .*32 levels/);
    expect(failures).toEqual(times(4, () => 'operation InputError'));
  });
});
