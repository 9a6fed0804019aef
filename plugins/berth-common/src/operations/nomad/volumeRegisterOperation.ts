import { z } from 'zod/v3';
import { modeField, targetPathField, ownerField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import {
  accessModeField,
  externalIdField,
  fsTypeField,
  mountFlagsField,
  nameField,
  newVolumeIdField,
  NomadPlace,
  placeFields,
  topologyField,
} from './fields';

/**
 * The parsed input of {@link nomadVolumeRegisterOperation}: `spec`, or `id`, `plugin` and `externalId`.
 *
 * @public
 */
export interface NomadVolumeRegisterInput extends NomadPlace {
  owner: string;
  spec?: string;
  id?: string;
  plugin?: string;
  externalId?: string;
  accessMode?: string;
  fsType?: string;
  mountFlags?: string[];
  topology?: Record<string, string>;
  mode: 'apply' | 'render';
  targetPath?: string;
}

const REQUIRED = ['id', 'plugin', 'externalId'];
const OPTIONAL = ['accessMode', 'fsType', 'mountFlags', 'topology'];

/**
 * Registers a disk that exists as a CSI volume.
 *
 * @public
 */
export const nomadVolumeRegisterOperation: OperationDefinition<NomadVolumeRegisterInput> =
  {
    id: 'berth:nomad:volume:register',
    source: 'nomad',
    description:
      'Registers an existing disk as a Nomad CSI volume, by its id or from a volume spec.',
    input: z.strictObject({
      ...placeFields(),
      owner: ownerField(),
      spec: z
        .string()
        .max(65_536, 'Use at most 65,536 characters.')
        .optional()
        .describe(
          'A volume spec in HCL 1 or JSON, as for "nomad volume register", without secrets',
        ),
      id: newVolumeIdField()
        .optional()
        .describe("Without a spec: what jobs give as the volume's source"),
      plugin: nameField().optional().describe('Without a spec: the CSI plugin'),
      externalId: externalIdField()
        .optional()
        .describe("Without a spec: the disk's id in the storage system"),
      accessMode: accessModeField()
        .optional()
        .describe('By default single-node-writer'),
      fsType: fsTypeField().optional(),
      mountFlags: mountFlagsField()
        .optional()
        .describe('Mount options, such as noatime'),
      topology: topologyField().optional(),
      mode: modeField(),
      targetPath: targetPathField(),
    }),
    crossCheck(input) {
      const isGiven = (field: string) =>
        Object.keys(Object(input[field])).length > 0;
      return isGiven('spec')
        ? [...REQUIRED, ...OPTIONAL].filter(isGiven).map(field => ({
            field,
            message: 'Leave this out, or the spec: the spec says it.',
          }))
        : REQUIRED.filter(field => !isGiven(field)).map(field => ({
            field,
            message: 'This is required without a spec.',
          }));
    },
    examples: [
      {
        description: 'Register a Cinder disk',
        input: {
          cluster: 'prod',
          namespace: 'shop',
          owner: 'group:default/shop',
          id: 'archive',
          plugin: 'cinder',
          externalId: '0b9e3c1a-6f0d-4c0e-9a51-2d7f5b8e4c33',
        },
      },
    ],
  };
