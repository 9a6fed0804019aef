import { csiVolume, hostVolume } from '../../../__testUtils__/resources';
import { nomadSnippet } from './nomadSnippet';

const capability = (accessMode: string, attachmentMode = 'file-system') => ({
  accessMode,
  attachmentMode,
});

describe('nomadSnippet', () => {
  it('asks for a CSI volume by id, with a writable file system if it has one', () => {
    const { group, task } = nomadSnippet(
      csiVolume({
        id: 'east',
        name: 'backups',
        capabilities: [
          capability('single-node-writer', 'block-device'),
          capability('multi-node-reader-only'),
          capability('multi-node-multi-writer'),
        ],
      }),
    );
    expect(group).toBe(`volume "east" {
  type            = "csi"
  source          = "east"
  access_mode     = "multi-node-multi-writer"
  attachment_mode = "file-system"
}`);
    expect(task).toBe(
      'volume_mount {\n  volume      = "east"\n  destination = "/data"\n}',
    );
  });

  it('asks for a host volume by name', () => {
    expect(nomadSnippet(hostVolume({ id: '0f1e-2d3c' })).group).toBe(
      'volume "logs" {\n  type   = "host"\n  source = "logs"\n}',
    );
  });

  it.each([
    hostVolume({ readOnly: true }),
    csiVolume({ capabilities: [capability('single-node-reader-only')] }),
  ])('mounts a read-only $type read-only', volume => {
    expect(nomadSnippet(volume).group).toMatch(/read_only += true/);
  });

  it('uses per_alloc for an indexed volume', () => {
    const { group, allocationIndex } = nomadSnippet(
      csiVolume({ id: 'data[0]' }),
    );
    expect(group).toMatch(/source += "data"\n.*per_alloc += true/s);
    expect(allocationIndex).toBe('0');
  });

  it.each(['data[01]', 'data[x]', '[0]'])(
    'takes %s literally, as no allocation has that index',
    id => {
      const { group } = nomadSnippet(csiVolume({ id }));
      expect(group).toContain(`= "${id}"`);
      expect(group).not.toContain('per_alloc');
    },
  );

  it('keeps an odd id as text', () => {
    expect(nomadSnippet(csiVolume({ id: 'a"${b}' })).group).toContain(
      '= "a\\"$${b}"',
    );
  });
});
