import { InputError } from '@backstage/errors';
import { NomadVolumeCreateInput } from '@berth/backstage-plugin-berth-common';
import {
  Check,
  RenderPlan,
  WritePlan,
} from '@berth/backstage-plugin-berth-node';
import { renderHostVolumeSpec, volumeFile } from '../spec/renderVolumeSpec';
import { HostVolumeSpec } from '../spec/VolumeSpec';
import { RegionReader } from '../targets/RegionReader';
import { OwnedVolumes } from './OwnedVolumes';
import { readBackCreated, Registration } from './Registration';
import { conflict, invalid, once, sizeLimitCheck } from './volumeChecks';

export async function planHostVolume(
  input: NomadVolumeCreateInput,
  { target, records }: OwnedVolumes,
): Promise<WritePlan | RenderPlan> {
  const { id: name, namespace, owner } = input;
  const { place, reader } = target;
  const { version, lacksDynamicHostVolumes } = await reader.release();
  if (lacksDynamicHostVolumes) {
    throw new InputError(
      `type: Nomad ${version} cannot create a host volume. That needs 1.10 or later. Use a CSI volume, or a host_volume in a client's configuration.`,
    );
  }
  const spec = {
    name,
    namespace,
    pluginId: input.plugin,
    bytes: input.size.bytes,
    nodePool: input.nodePool ?? 'default',
    datacenter: input.datacenter,
  };
  const find = async () => (await reader.hostVolumesNamed(namespace, name))[0];

  const registration = await Registration.open({
    records,
    address: { ...place, type: 'host', id: name },
    request: { owner, ...spec },
    async findExisting() {
      const volume = await find();
      return volume && { disk: volume.id, name, createdAt: volume.createdAt };
    },
  });
  const checks = [
    ...nodeChecks(spec, registration, reader),
    sizeLimitCheck(spec.bytes, target),
    registration.nameAvailableCheck(),
  ];
  if (input.mode === 'render') {
    return {
      checks,
      render: () => [volumeFile(name, renderHostVolumeSpec(spec))],
    };
  }

  const writer = target.writer();
  return {
    checks,
    async apply(lockLost) {
      const changed = await registration.complete(
        { owner, created: true },
        () => writer.createHostVolume(spec),
        lockLost,
      );
      const volume = await find();
      // Nomad chooses the id, so the resource is known only now.
      return {
        changed,
        resource: volume && {
          ...place,
          type: 'nomad-host-volume',
          id: volume.id,
        },
      };
    },
    async readBack() {
      const volume = await find();
      return readBackCreated(
        name,
        volume && `Nomad has ${name} as ${volume.id}; it is ${volume.state}.`,
      );
    },
  };
}

function nodeChecks(
  { name, namespace, pluginId, nodePool, datacenter }: HostVolumeSpec,
  { existing }: Registration,
  reader: RegionReader,
): Check[] {
  const where = `the node pool ${nodePool}${datacenter ? ` in ${datacenter}` : ''}`;
  const candidates = once(async () =>
    (await reader.nodesWith(pluginId)).filter(
      node =>
        node.status === 'ready' &&
        node.eligible &&
        node.nodePool === nodePool &&
        node.datacenter === (datacenter ?? node.datacenter),
    ),
  );
  return [
    {
      name: 'node',
      run: async () =>
        (await candidates()).length > 0
          ? { message: `A ready node of ${where} has the plugin ${pluginId}.` }
          : invalid(
              `No ready node of ${where} has the host volume plugin ${pluginId}.`,
            ),
    },
    {
      name: 'name',
      async run() {
        // A node knows its volumes by name alone, so a new one would replace that of another namespace.
        const foreign = (await reader.hostVolumesNamed('*', name)).filter(
          volume => volume.namespace !== namespace,
        );
        const isTaken = (await candidates()).some(
          node =>
            node.staticVolumes.some(volume => volume.name === name) ||
            foreign.some(({ nodeId }) => nodeId === node.id),
        );
        return isTaken && !existing
          ? conflict(
              `A node of ${where} has another host volume named ${name}, whose jobs would get this one. Choose another id.`,
            )
          : { message: `No other volume there is named ${name}.` };
      },
    },
  ];
}
