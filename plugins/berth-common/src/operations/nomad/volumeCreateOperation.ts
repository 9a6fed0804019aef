import { z } from 'zod/v3';
import { Size } from '../../sizes';
import { modeField, targetPathField, ownerField, sizeField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import {
  accessModeField,
  externalIdField,
  fsTypeField,
  mountFlagsField,
  nameField,
  newVolumeIdField,
  NomadVolumeAddress,
  placeFields,
  topologyField,
} from './fields';

/**
 * The parsed input of {@link nomadVolumeCreateOperation}.
 *
 * @public
 */
export interface NomadVolumeCreateInput extends NomadVolumeAddress {
  owner: string;
  type: 'csi' | 'host';
  plugin: string;
  size: Size;
  class?: string;
  accessMode?: string;
  fsType?: string;
  mountFlags?: string[];
  topology?: Record<string, string>;
  snapshotId?: string;
  nodePool?: string;
  datacenter?: string;
  mode: 'apply' | 'render';
  targetPath?: string;
}

const ONLY_FOR = {
  csi: [
    'class',
    'accessMode',
    'fsType',
    'mountFlags',
    'topology',
    'snapshotId',
  ],
  host: ['nodePool', 'datacenter'],
};

/**
 * Creates a CSI volume or a dynamic host volume.
 *
 * @public
 */
export const nomadVolumeCreateOperation: OperationDefinition<NomadVolumeCreateInput> =
  {
    id: 'berth:nomad:volume:create',
    source: 'nomad',
    description:
      'Creates a Nomad volume: a CSI volume, empty or from a snapshot, or a dynamic host volume.',
    input: z.strictObject({
      ...placeFields(),
      id: newVolumeIdField().describe("What jobs give as the volume's source"),
      owner: ownerField(),
      type: z
        .enum(['csi', 'host'])
        .default('csi')
        .describe('A disk from a CSI plugin, or a folder on one node'),
      plugin: nameField().describe(
        'The CSI plugin, or the host volume plugin, such as mkdir',
      ),
      size: sizeField().describe('Such as 20Gi'),
      class: nameField()
        .optional()
        .describe("One of the plugin's classes in Berth's config, such as ssd"),
      accessMode: accessModeField()
        .optional()
        .describe('By default single-node-writer'),
      fsType: fsTypeField().optional(),
      mountFlags: mountFlagsField()
        .optional()
        .describe('Mount options, such as noatime'),
      topology: topologyField().optional(),
      snapshotId: externalIdField()
        .optional()
        .describe('A snapshot to restore, of a volume that you may change'),
      nodePool: nameField()
        .optional()
        .describe('For a host volume: the node pool, by default "default"'),
      datacenter: nameField()
        .optional()
        .describe('For a host volume: the datacenter, by default any'),
      mode: modeField(),
      targetPath: targetPathField(),
    }),
    crossCheck(input) {
      const other = input.type === 'host' ? 'csi' : 'host';
      return (
        ONLY_FOR[other]
          // A form sends an empty list or object for what was left blank.
          .filter(field => Object.keys(Object(input[field])).length > 0)
          .map(field => ({
            field,
            message: `This is only for a volume of type ${other}.`,
          }))
      );
    },
    examples: [
      {
        description: 'Create a Cinder volume',
        input: {
          cluster: 'prod',
          namespace: 'shop',
          id: 'orders-data',
          owner: 'group:default/shop',
          plugin: 'cinder',
          size: '20Gi',
          mountFlags: ['noatime'],
        },
      },
      {
        description: 'Create a folder on one node',
        input: {
          cluster: 'prod',
          namespace: 'shop',
          id: 'cache',
          owner: 'group:default/shop',
          type: 'host',
          plugin: 'mkdir',
          size: '2Gi',
        },
      },
    ],
  };
