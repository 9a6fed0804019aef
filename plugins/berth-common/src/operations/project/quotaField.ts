import { z } from 'zod/v3';
import { sizeField } from '../fields/sizeField';
import { coresField } from './coresField';

export function quotaField() {
  return z
    .object({
      cpu: coresField()
        .optional()
        .describe('The cores that all pods may request, like 4 or 500m'),
      memory: sizeField()
        .optional()
        .describe('The memory that all pods may request, like 16Gi'),
      storage: sizeField()
        .optional()
        .describe('The storage that all claims may request, like 100Gi'),
      pods: z
        .number()
        .int()
        .min(1)
        .max(100_000)
        .optional()
        .describe('The number of pods'),
    })
    .strict();
}
