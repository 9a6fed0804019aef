import { NomadVolumeCreateInput } from '@berth/backstage-plugin-berth-common';
import { VolumeSpec } from '../../nomad/write/VolumeSpec';

type Fields = Pick<
  NomadVolumeCreateInput,
  | 'namespace'
  | 'id'
  | 'plugin'
  | 'accessMode'
  | 'fsType'
  | 'mountFlags'
  | 'topology'
>;

/** The spec that the fields of a form describe. */
export function specOfFields({
  namespace,
  id,
  plugin,
  accessMode,
  fsType,
  mountFlags = [],
  topology = {},
}: Fields): VolumeSpec {
  return {
    id,
    namespace,
    name: id,
    pluginId: plugin,
    capabilities: [
      {
        accessMode: accessMode ?? 'single-node-writer',
        attachmentMode: 'file-system',
      },
    ],
    fsType,
    mountFlags,
    requiredTopologies:
      Object.keys(topology).length > 0
        ? [Object.fromEntries(Object.entries(topology).sort())]
        : undefined,
  };
}

export function volumeFile(id: string, content: string) {
  return { path: `volumes/${id}.volume.hcl`, content };
}
