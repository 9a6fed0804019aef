import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '../__testUtils__/scratchDir';
import { Cloud } from './Cloud';
import { volumeMethods } from './volumeMethods';

describe('the CSI stand-in', () => {
  const scratch = scratchDir();
  function attachedVolume() {
    const cloud = new Cloud(join(scratch(), 'cloud.json'));
    writeFileSync(cloud.file, '{"volumes":{},"snapshots":{}}');
    const plugin = volumeMethods(cloud);
    const { volumeId } = plugin.CreateVolume({ name: 'data' }).volume;
    plugin.ControllerPublishVolume({ volumeId, nodeId: 'server' });
    return { cloud, plugin, volumeId };
  }

  it('takes a second create with the same name for a retry', () => {
    const { plugin, volumeId } = attachedVolume();
    const capacityRange = { requiredBytes: 2 ** 31 };
    expect(plugin.CreateVolume({ name: 'data' }).volume.volumeId).toBe(
      volumeId,
    );
    expect(() => plugin.CreateVolume({ name: 'data', capacityRange })).toThrow(
      'different capacity',
    );
  });

  it('deletes an attached volume only when it is lax', () => {
    const { cloud, plugin, volumeId } = attachedVolume();
    expect(() => plugin.DeleteVolume({ volumeId })).toThrow('still attached');
    writeFileSync(`${cloud.file}.lax`, '');
    plugin.DeleteVolume({ volumeId });
    expect(cloud.read().volumes).toEqual({});
  });

  it('keeps a volume attached while it is stuck', () => {
    const { cloud, plugin, volumeId } = attachedVolume();
    writeFileSync(`${cloud.file}.stuck`, '');
    expect(() => plugin.ControllerUnpublishVolume({ volumeId })).toThrow(
      'Cannot detach',
    );
    expect(cloud.read().volumes[volumeId].attachedTo).toEqual(['server']);
  });
});
