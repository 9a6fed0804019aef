import { randomBytes } from 'node:crypto';
import {
  NomadVolumeCreateInput,
  nomadVolumeCreateOperation,
} from '@berth/backstage-plugin-berth-common';
import {
  createOperation,
  RenderPlan,
  WritePlan,
} from '@berth/backstage-plugin-berth-node';
import { driverOf } from '../../sync/csiDrivers';
import { renderVolumeSpec, volumeFile } from '../spec/renderVolumeSpec';
import { specOfFields, VolumeSpec } from '../spec/VolumeSpec';
import { addressKey } from '../VolumeRecords';
import { accessModeCheck, resolveParameters } from './driverChecks';
import {
  OpenNamespace,
  OwnedVolumes,
  RESOURCE_TYPES,
  volumeLock,
} from './OwnedVolumes';
import { planHostVolume } from './planHostVolume';
import { csiRegistration } from './Registration';
import { authorizeRestore, Restore, restoreCheck } from './restoreSnapshot';
import {
  allocatedBytes,
  pluginCheck,
  sizeLimitCheck,
  topologyCheck,
} from './volumeChecks';

export const createVolume = (open: OpenNamespace) =>
  createOperation({
    definition: nomadVolumeCreateOperation,
    async authorize(input, { caller }) {
      const volumes = await open(input);
      await volumes.authorizeCreate(caller, {
        type: RESOURCE_TYPES[input.type],
        owner: input.owner,
      });
      return {
        volumes,
        restore: await authorizeRestore(input, volumes, caller),
      };
    },
    locks: input => [
      volumeLock(input),
      // A host volume's name must be unique across namespaces.
      ...(input.type === 'host'
        ? [volumeLock({ ...input, namespace: '*' })]
        : []),
    ],
    plan: (input, { volumes, restore }) =>
      input.type === 'csi'
        ? planCsiVolume(input, volumes, restore)
        : planHostVolume(input, volumes),
  });

async function planCsiVolume(
  input: NomadVolumeCreateInput,
  volumes: OwnedVolumes,
  restore: Restore | undefined,
): Promise<WritePlan | RenderPlan> {
  const { id, owner, snapshotId } = input;
  const { target } = volumes;
  const plugin = await target.reader.findPlugin(input.plugin);
  const minBytes = allocatedBytes(input.size.bytes, plugin);
  const wanted = { ...specOfFields(input), minBytes, snapshotId };

  const { registration, ...plan } = await csiRegistration(
    id,
    { owner, ...wanted, class: input.class },
    volumes,
  );
  const { parameters, check } = resolveParameters(input, plugin, target);
  const checks = [
    pluginCheck(input.plugin, plugin, target, 'creates'),
    check,
    accessModeCheck(wanted.capabilities, plugin),
    topologyCheck(wanted.requiredTopologies, plugin),
    sizeLimitCheck(minBytes, target),
    registration.nameAvailableCheck(),
  ];
  if (snapshotId && plugin && !registration.existing) {
    checks.push(restoreCheck(snapshotId, minBytes, restore));
  }

  // The storage treats a create with a known name as a retry, and returns the existing disk.
  const nameWith = (suffix: string) =>
    `${id.replace(/\W+/g, '-').replace(/-$/, '')}-${suffix}`;
  const named = (name: string): VolumeSpec => ({
    ...wanted,
    name,
    parameters,
    preferredTopologies: driverOf(plugin).needsPreferredTopology
      ? wanted.requiredTopologies
      : undefined,
  });
  if (input.mode === 'render') {
    const spec = named(
      nameWith(addressKey({ ...target.place, type: 'csi', id }).slice(0, 12)),
    );
    return { checks, render: () => [volumeFile(id, renderVolumeSpec(spec))] };
  }
  const writer = target.writer();
  // Random, so that a new volume never gets the kept disk of an earlier one with the same id.
  const spec = named(
    registration.earlier?.spec?.name ??
      nameWith(randomBytes(6).toString('hex')),
  );
  return {
    ...plan,
    checks,
    apply: async lockLost => ({
      changed: await registration.complete(
        { owner, spec, created: true },
        () => writer.createVolume(spec),
        lockLost,
      ),
    }),
  };
}
