import { z } from 'zod/v3';
import { checkConfirmation, confirmField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import {
  existingVolumeIdField,
  NomadVolumeAddress,
  placeFields,
} from './fields';

/**
 * The parsed input of {@link nomadVolumeDeleteOperation}.
 *
 * @public
 */
export interface NomadVolumeDeleteInput extends NomadVolumeAddress {
  confirm: string;
  destroy: boolean;
}

/**
 * Deregisters a volume, or destroys it.
 *
 * @public
 */
export const nomadVolumeDeleteOperation: OperationDefinition<NomadVolumeDeleteInput> =
  {
    id: 'berth:nomad:volume:delete',
    source: 'nomad',
    description:
      'Removes an unused volume from Nomad. Its disk is kept, unless destroy is set.',
    input: z.strictObject({
      ...placeFields(),
      id: existingVolumeIdField(),
      confirm: confirmField('id'),
      destroy: z
        .boolean()
        .default(false)
        .describe('Also destroy the disk and its data, for good'),
    }),
    crossCheck: checkConfirmation('id', "the volume's id"),
    examples: [
      {
        description: 'Deregister a volume and keep its disk',
        input: {
          cluster: 'prod',
          namespace: 'shop',
          id: 'archive',
          confirm: 'archive',
        },
      },
    ],
  };
