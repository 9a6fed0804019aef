import { z } from 'zod/v3';
import { checkConfirmation, confirmField, dnsLabelField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';
import { NomadPlace, placeFields } from './fields';

/**
 * The parsed input of {@link nomadJobStopOperation}.
 *
 * @public
 */
export interface NomadJobStopInput extends NomadPlace {
  name: string;
  confirm: string;
  purge: boolean;
}

/**
 * Stops a service, and keeps its volumes.
 *
 * @public
 */
export const nomadJobStopOperation: OperationDefinition<NomadJobStopInput> = {
  id: 'berth:nomad:job:stop',
  source: 'nomad',
  description: 'Stops a service that Berth made. Its volumes always stay.',
  input: z.strictObject({
    ...placeFields(),
    name: dnsLabelField().describe("The job's id"),
    confirm: confirmField('name'),
    purge: z
      .boolean()
      .default(false)
      .describe(
        'Also remove the job from Nomad, so that it cannot be started again, and its volumes can be destroyed',
      ),
  }),
  crossCheck: checkConfirmation('name', "the service's name"),
  examples: [
    {
      description: 'Stop a service and keep its data',
      input: {
        cluster: 'prod',
        namespace: 'shop',
        name: 'orders-db',
        confirm: 'orders-db',
      },
    },
  ],
};
