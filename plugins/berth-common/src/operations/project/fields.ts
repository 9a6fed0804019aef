import { z } from 'zod/v3';
import { sizeField, textField } from '../fields';

export function adminsField() {
  const admin = z
    .object({
      kind: z.enum(['User', 'Group']).describe('The kind of subject'),
      name: textField({
        longest: 253,
        form: /^[^\s\p{C}]([^\p{C}]*[^\s\p{C}])?$/u,
        advice: 'Give a name on one line, with no space at either end.',
      })
        .refine(
          name => !/^system:/i.test(name),
          'A system: subject cannot be an admin. Name a user or a group of people.',
        )
        .describe(
          'The name that the cluster knows, which may not start system:',
        ),
    })
    .strict();

  return z
    .array(admin)
    .max(20, 'Name at most 20 admins; a group can hold more.');
}

export function containerDefaultsField() {
  return z
    .boolean()
    .optional()
    .describe(
      'With false, a CPU or memory quota brings no default request for containers, so each must state its own',
    );
}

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

const coresOf = (text: string) =>
  parseFloat(text) / (text.endsWith('m') ? 1000 : 1);

// The API server refuses these too, but only once the namespace exists.
const above = (field: string) => ({
  path: [field],
  message: 'The request may not be above the limit.',
});

export function limitRangeField() {
  return z
    .object({
      cpuRequest: coresField().optional().describe('Cores, like 100m'),
      cpuLimit: coresField().optional().describe('Cores, like 1'),
      memoryRequest: sizeField().optional().describe('A size, like 128Mi'),
      memoryLimit: sizeField().optional().describe('A size, like 1Gi'),
    })
    .strict()
    .refine(
      ({ cpuRequest, cpuLimit }) =>
        !(cpuRequest && cpuLimit && coresOf(cpuRequest) > coresOf(cpuLimit)),
      above('cpuRequest'),
    )
    .refine(
      ({ memoryRequest, memoryLimit }) =>
        !(
          memoryRequest &&
          memoryLimit &&
          memoryRequest.bytes > memoryLimit.bytes
        ),
      above('memoryRequest'),
    );
}

/** An amount of CPU, as Kubernetes spells it. */
function coresField() {
  return z
    .union([z.number(), z.string().max(16)])
    .transform(String)
    .refine(
      text =>
        /^(\d{1,6}(\.\d{1,3})?|\d{1,9}m)$/.test(text) && parseFloat(text) > 0,
      'Give a number of cores above zero, like 4 or 500m.',
    );
}
