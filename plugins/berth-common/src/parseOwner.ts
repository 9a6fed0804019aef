import {
  makeValidator,
  parseEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';

const valid = makeValidator();

/**
 * The full reference to the group or user that `text` names, if it is a valid one.
 *
 * @public
 */
export function parseOwner(text: string | undefined): string | undefined {
  try {
    const ref = parseEntityRef((text ?? '').trim().toLowerCase(), {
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
