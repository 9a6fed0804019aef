import {
  makeValidator,
  parseEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { z } from 'zod/v3';

const valid = makeValidator();

/** A group or user of the catalog, read as its full reference in lower case. */
export function ownerField() {
  return z
    .string()
    .max(140, 'Use at most 140 characters.')
    .transform((text, context) => {
      const owner = readOwner(text);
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

function readOwner(text: string): string | undefined {
  try {
    const ref = parseEntityRef(text.trim().toLowerCase(), {
      defaultKind: 'group',
    });
    const isOwner =
      ['group', 'user'].includes(ref.kind) &&
      valid.isValidNamespace(ref.namespace) &&
      valid.isValidEntityName(ref.name);
    return isOwner ? stringifyEntityRef(ref) : undefined;
  } catch {
    return undefined;
  }
}
