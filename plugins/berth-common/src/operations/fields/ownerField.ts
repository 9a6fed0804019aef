import { z } from 'zod/v3';
import { parseOwner } from '../../parseOwner';

/** A group or user of the catalog, read as its full reference in lower case. */
export function ownerField() {
  return z
    .string()
    .max(140, 'Use at most 140 characters.')
    .transform((text, context) => {
      const owner = parseOwner(text);
      if (!owner) {
        context.addIssue({
          code: 'custom',
          message: 'Name a group or a user, like group:default/payments.',
        });
      }
      return owner ?? z.NEVER;
    })
    .describe('The owning group or user in the catalog; you must belong to it');
}
