import { z } from 'zod/v3';
import { sizeField } from '../fields/sizeField';

const ADVICE = 'Give a number of cores from 1m to 999, like 2 or 500m.';

function toMillicores(cores: number | string): number {
  const [, whole, milli] =
    /^(?:(\d{1,3}(?:\.\d{1,3})?)|(\d{1,5})m)$/.exec(String(cores)) ?? [];
  return whole ? Math.round(Number(whole) * 1000) : Number(milli);
}

function amountsField() {
  return z
    .object({
      cpu: z
        .union([z.number(), z.string().max(16)])
        .transform(toMillicores)
        .refine(millicores => millicores > 0, ADVICE)
        .optional()
        .describe('Cores, like 2 or 500m'),
      memory: sizeField().optional().describe('With a unit, like 512Mi'),
    })
    .strict()
    .optional();
}

type Amounts = z.output<ReturnType<typeof amountsField>>;

// Cores are spelt as the API server stores them, so that a repeat finds them unchanged.
function toQuantities(amounts: Amounts) {
  const { cpu, memory } = amounts ?? {};
  const cores = cpu && (cpu % 1000 ? `${cpu}m` : `${cpu / 1000}`);
  return cpu || memory
    ? { cpu: cores || undefined, memory: memory?.quantity }
    : undefined;
}

export function resourcesField() {
  return z
    .object({ requests: amountsField(), limits: amountsField() })
    .strict()
    .transform(({ requests, limits }, context) => {
      const pairs = {
        cpu: [requests?.cpu, limits?.cpu],
        memory: [requests?.memory?.bytes, limits?.memory?.bytes],
      };
      for (const [key, [request, limit]] of Object.entries(pairs)) {
        if (request && limit && request > limit) {
          context.addIssue({
            code: 'custom',
            path: ['requests', key],
            message: 'Request no more than the limit.',
          });
        }
      }
      return { requests: toQuantities(requests), limits: toQuantities(limits) };
    });
}
