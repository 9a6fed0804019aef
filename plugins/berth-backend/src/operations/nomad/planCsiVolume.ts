import { randomBytes } from 'node:crypto';
import { NomadVolumeCreateInput } from '@berth/backstage-plugin-berth-common';
import { renderVolumeSpec } from '../../nomad/write/renderVolumeSpec';
import { VolumeSpec } from '../../nomad/write/VolumeSpec';
import { addressKey, VolumeRecords } from '../../store/VolumeRecords';
import { OperationContext, RenderPlan, WritePlan } from '../Operation';
import { checkRestore } from './checkRestore';
import { csiRegistration } from './csiRegistration';
import { NomadTarget } from './NomadTargets';
import { specOfFields, volumeFile } from './specOfFields';
import {
  allottedBytes,
  checkPlugin,
  sizeLimitCheck,
  topologyCheck,
} from './volumeChecks';

export async function planCsiVolume(
  input: NomadVolumeCreateInput,
  target: NomadTarget,
  context: OperationContext,
): Promise<WritePlan | RenderPlan> {
  const { id, owner, snapshotId } = input;
  const { plugin, check } = await checkPlugin(input.plugin, target);
  const minBytes = allottedBytes(input.size.bytes, plugin?.provider);
  const wanted = { ...specOfFields(input), minBytes, snapshotId };

  const records = new VolumeRecords(context.database);
  const { registration, ...plan } = await csiRegistration({
    id,
    request: { owner, ...wanted },
    target,
    records,
  });
  const checks = [
    check,
    topologyCheck(wanted.requiredTopologies, plugin),
    sizeLimitCheck(minBytes, target),
    registration.vacancyCheck(),
  ];
  // Once the volume stands, its snapshot may be long gone.
  if (snapshotId && plugin && !registration.occupant) {
    checks.push(
      await checkRestore(
        { snapshotId, plugin, bytes: minBytes },
        target,
        context,
      ),
    );
  }

  // The storage takes a create with a name that it knows for a retry, and hands out that disk.
  const named = (suffix: string): VolumeSpec => ({
    ...wanted,
    name: `${id.replace(/\W+/g, '-').replace(/-$/, '')}-${suffix}`,
  });
  if (input.mode === 'render') {
    const spec = named(
      addressKey({ ...target.place, type: 'csi', id }).slice(0, 12),
    );
    return { checks, render: () => [volumeFile(id, renderVolumeSpec(spec))] };
  }
  const writer = target.writer();
  // Random, so that a new volume never gets the kept disk of an earlier one with its id.
  const spec =
    registration.earlier?.spec ?? named(randomBytes(6).toString('hex'));
  return {
    ...plan,
    checks,
    rehearse: async () => [],
    apply: async () => ({
      changed: await registration.complete({ owner, spec, created: true }, () =>
        writer.createVolume(spec),
      ),
    }),
  };
}
