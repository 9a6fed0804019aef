import { z } from 'zod/v3';
import { sizeField } from '../fields/sizeField';

export function quotaField() {
  return z
    .object({
      cpu: z
        .union([z.number(), z.string().max(16)])
        .transform(String)
        .refine(
          text =>
            /^(\d{1,6}(\.\d{1,3})?|\d{1,9}m)$/.test(text) &&
            parseFloat(text) > 0,
          'Give a number of cores above zero, like 4 or 500m.',
        )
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
