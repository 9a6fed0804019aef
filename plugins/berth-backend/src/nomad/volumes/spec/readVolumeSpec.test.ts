import { readVolumeSpec } from './readVolumeSpec';

const HEAD =
  'type = "csi"\nid = "data"\nplugin_id = "cinder"\nexternal_id = "disk"\n';

describe('readVolumeSpec', () => {
  it('reads JSON as it reads HCL', () => {
    const hcl = `${HEAD}capability { access_mode = "single-node-writer" attachment_mode = "block-device" }\ntopology_request { required { topology { segments { "a.b/zone" = "z" } } } }`;
    const json = JSON.stringify({
      type: 'csi',
      ID: 'data',
      plugin_id: 'cinder',
      external_id: 'disk',
      capability: [
        { access_mode: 'single-node-writer', attachment_mode: 'block-device' },
      ],
      topology_request: {
        required: { topology: [{ segments: { 'a.b/zone': 'z' } }] },
      },
    });
    expect(readVolumeSpec(hcl)).toMatchObject({
      spec: {
        name: 'data',
        capabilities: [{ accessMode: 'single-node-writer' }],
        requiredTopologies: [{ 'a.b/zone': 'z' }],
      },
      problems: [],
    });
    expect(readVolumeSpec(json)).toEqual(readVolumeSpec(hcl));
  });

  it.each([
    ['"20G"', 20_000_000_000],
    ['"20gib"', 21_474_836_480],
    ['"1.5 GiB"', 1_610_612_736],
    ['5', 5],
  ])('reads the capacity %s', (text, bytes) => {
    expect(readVolumeSpec(`${HEAD}capacity_min = ${text}`).spec.minBytes).toBe(
      bytes,
    );
  });

  it.each([
    ['Secrets { a = "marker" }', /Line 5.*remove the secrets/],
    ['context { adminKey = "marker" }', /looks like a secret/],
    ['capacity_min = "marker"', /write capacity_min as a size/],
    ['mount_options { marker = 1 }', /only fs_type and mount_flags/],
    ['name = "{{ marker }}"', /plain value/],
    ['type = "host"', /type "csi"/],
    ['name = = "marker"', /Line 5/],
    ['mount_option { fs_type = "marker" }', /perhaps you mean mount_options/],
  ])('refuses %s, without quoting it', (line, message) => {
    const { problems } = readVolumeSpec(HEAD + line);
    expect(problems).toEqual([expect.stringMatching(message)]);
    expect(problems[0]).not.toContain('marker');
  });

  it('finds all the problems at once', () => {
    const { problems } = readVolumeSpec(`type = "csi"
      id = "data"
      capacity_min = "2GiB"
      capacity_max = "1GiB"
      capability {
        access_mode = "single-node-write"
        attachment_mode = "filesystem"
      }
      colour = "red"`);
    expect(problems).toEqual([
      expect.stringMatching(/^Line 9.*no such setting/),
      'It needs plugin_id.',
      expect.stringMatching(/^Line 6.*access_mode must be one of/),
      expect.stringMatching(/^Line 7.*file-system, block-device/),
      'Its capacity_min is above its capacity_max.',
    ]);
  });
});
