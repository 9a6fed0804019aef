import { toError } from '@backstage/errors';
import { z } from 'zod/v3';
import { parseSize } from '../../sizes';

/** A size as people type it. */
export function sizeField() {
  return z
    .string({ invalid_type_error: 'Write a number and a unit, like 5Gi.' })
    .transform((text, context) => {
      try {
        return parseSize(text);
      } catch (error) {
        context.addIssue({ code: 'custom', message: toError(error).message });
        return z.NEVER;
      }
    });
}
