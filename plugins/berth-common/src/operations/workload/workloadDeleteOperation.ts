import { z } from 'zod/v3';
import {
  checkConfirmation,
  clusterField,
  confirmField,
  dnsLabelField,
} from '../fields';
import { OperationDefinition } from '../OperationDefinition';

/**
 * The parsed input of {@link workloadDeleteOperation}.
 *
 * @public
 */
export interface WorkloadDeleteInput {
  cluster: string;
  namespace: string;
  name: string;
  confirm: string;
}

/**
 * Deletes a Workload or a directly delivered server, and keeps its claims.
 *
 * @public
 */
export const workloadDeleteOperation: OperationDefinition<WorkloadDeleteInput> =
  {
    id: 'berth:tap:workload:delete',
    source: 'kubernetes',
    description:
      'Deletes a Workload or a directly delivered server that Berth made. Its volumes always stay.',
    input: z.strictObject({
      cluster: clusterField(),
      namespace: dnsLabelField().describe("The server's namespace"),
      name: dnsLabelField().describe("The server's name"),
      confirm: confirmField('name'),
    }),
    crossCheck: checkConfirmation('name', "the server's name"),
    examples: [
      {
        description: 'Delete a server and keep its data',
        input: {
          cluster: 'tap',
          namespace: 'shop',
          name: 'orders',
          confirm: 'orders',
        },
      },
    ],
  };
