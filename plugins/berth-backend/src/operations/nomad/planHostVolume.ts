import { NomadVolumeCreateInput } from '@berth/backstage-plugin-berth-common';
import { entityRefOf } from '../../inventory/entityRefOf';
import { renderHostVolumeSpec } from '../../nomad/write/renderVolumeSpec';
import { VolumeRecords } from '../../store/VolumeRecords';
import { OperationContext, RenderPlan, WritePlan } from '../Operation';
import { NomadTarget } from './NomadTargets';
import { Registration } from './Registration';
import { volumeFile } from './specOfFields';
import { sizeLimitCheck, verdict } from './volumeChecks';

export async function planHostVolume(
  input: NomadVolumeCreateInput,
  target: NomadTarget,
  context: OperationContext,
): Promise<WritePlan | RenderPlan> {
  const {
    id: name,
    namespace,
    owner,
    nodePool = 'default',
    datacenter,
  } = input;
  const { place, reader } = target;
  const spec = {
    name,
    namespace,
    pluginId: input.plugin,
    bytes: input.size.bytes,
    nodePool,
    datacenter,
  };
  const find = async () => (await reader.hostVolumesNamed(namespace, name))[0];

  const registration = await Registration.open({
    records: new VolumeRecords(context.database),
    address: { ...place, type: 'host', id: name },
    request: { owner, ...spec },
    async findOccupant() {
      const volume = await find();
      return volume && { disk: volume.id, name, createdAt: volume.createdAt };
    },
  });
  const candidates = (await reader.nodesWith(input.plugin)).filter(
    node =>
      node.status === 'ready' &&
      node.eligible &&
      node.nodePool === nodePool &&
      node.datacenter === (datacenter ?? node.datacenter),
  );
  // A node knows its volumes by name alone, and Nomad lets a new one take the place of another's.
  const foreign = (await reader.hostVolumesNamed('*', name)).filter(
    volume => volume.namespace !== namespace,
  );
  const isTaken = candidates.some(
    node =>
      node.staticVolumes.some(volume => volume.name === name) ||
      foreign.some(({ nodeId }) => nodeId === node.id),
  );
  const where = `the node pool ${nodePool}${datacenter ? ` in ${datacenter}` : ''}`;
  const checks = [
    verdict(
      'node',
      `A ready node of ${where} has the plugin ${input.plugin}.`,
      candidates.length === 0 && {
        failure: 'invalid',
        message: `No ready node of ${where} has the host volume plugin ${input.plugin}.`,
      },
    ),
    verdict(
      'name',
      `No other volume there is named ${name}.`,
      isTaken &&
        !registration.occupant && {
          failure: 'conflict',
          message: `A node of ${where} has another host volume named ${name}, whose jobs would get this one. Choose another id.`,
        },
    ),
    sizeLimitCheck(spec.bytes, target),
    registration.vacancyCheck(),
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
    rehearse: async () => [],
    async apply() {
      const changed = await registration.complete(
        { owner, created: true },
        () => writer.createHostVolume(spec),
      );
      const volume = await find();
      // Nomad chooses the id, so the entity is known only now.
      return {
        changed,
        entityRef:
          volume &&
          entityRefOf({ ...place, type: 'nomad-host-volume', id: volume.id }),
      };
    },
    async readBack() {
      const volume = await find();
      return volume
        ? {
            name: 'read-back',
            status: 'passed',
            message: `Nomad has ${name} as ${volume.id}; it is ${volume.state}.`,
          }
        : {
            name: 'read-back',
            status: 'failed',
            message: `${name} has been removed again outside Berth.`,
          };
    },
  };
}
