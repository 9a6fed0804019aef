import { z } from 'zod/v3';
import { targetPathField } from '../fields';
import { OperationDefinition } from '../OperationDefinition';

/**
 * The input of `berth:tap:workload-type:render`, once parsed.
 *
 * @public
 */
export interface WorkloadTypeRenderInput {
  tapValues?: string;
  targetPath?: string;
}

/**
 * Writes what gives Tanzu Application Platform the workload type `server-with-volumes`.
 *
 * @public
 */
export const workloadTypeRenderOperation: OperationDefinition<WorkloadTypeRenderInput> =
  {
    id: 'berth:tap:workload-type:render',
    source: 'kubernetes',
    description:
      'Writes the config template, the RBAC and the change to tap-values that add the workload type server-with-volumes. It changes no cluster.',
    input: z
      .object({
        tapValues: z
          .string()
          .max(200_000, 'Use at most 200,000 characters.')
          .optional()
          .describe(
            'Your tap-values.yaml, as text or base64. Pass it from a secret, since parameters are stored',
          ),
        targetPath: targetPathField(),
      })
      .strict(),
    secretFile: { field: 'tapValues', pathField: 'tapValuesPath' },
    examples: [
      {
        description:
          'Write the files, and leave tap-values to be edited by hand',
        input: {},
      },
    ],
  };
