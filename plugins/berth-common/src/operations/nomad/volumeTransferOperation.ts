import { z } from 'zod/v3';
import { ownerField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import {
  existingVolumeIdField,
  NomadVolumeAddress,
  placeFields,
} from './fields';

/**
 * The parsed input of {@link nomadVolumeTransferOperation}.
 *
 * @public
 */
export interface NomadVolumeTransferInput extends NomadVolumeAddress {
  owner: string;
}

/**
 * Gives a volume another owner.
 *
 * @public
 */
export const nomadVolumeTransferOperation: OperationDefinition<NomadVolumeTransferInput> =
  {
    id: 'berth:nomad:volume:transfer',
    source: 'nomad',
    description:
      "For Berth's admins. Gives a volume another owner, and changes nothing in Nomad.",
    input: z.strictObject({
      ...placeFields(),
      id: existingVolumeIdField(),
      owner: ownerField().describe(
        'The new owner, a group or user of the catalog',
      ),
    }),
    examples: [
      {
        description: "Correct a volume's owner",
        input: {
          cluster: 'prod',
          namespace: 'shop',
          id: 'archive',
          owner: 'group:default/payments',
        },
      },
    ],
  };
