import { z } from 'zod/v3';

/** An amount of CPU, as Kubernetes spells it. */
export function coresField() {
  return z
    .union([z.number(), z.string().max(16)])
    .transform(String)
    .refine(
      text =>
        /^(\d{1,6}(\.\d{1,3})?|\d{1,9}m)$/.test(text) && parseFloat(text) > 0,
      'Give a number of cores above zero, like 4 or 500m.',
    );
}
