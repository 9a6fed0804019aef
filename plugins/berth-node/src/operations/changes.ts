import { Check } from './Check';

/**
 * What can be changed about a resource, by its name for people. A `secret` is compared, and never shown.
 *
 * @alpha
 */
export type ChangeableValues = Record<
  string,
  string | { secret: string } | undefined
>;

/**
 * The differences, a sentence each.
 *
 * @alpha
 */
export function listChanges(
  before: ChangeableValues,
  after: ChangeableValues,
): string[] {
  return Object.keys({ ...before, ...after }).flatMap(name => {
    const [from, to] = [before[name] || undefined, after[name] || undefined];
    if (JSON.stringify(from) === JSON.stringify(to)) {
      return [];
    }
    if (!to) {
      return `${name}: removed.`;
    }
    if (typeof to === 'object') {
      return `${name}: ${from ? 'changed' : 'added'}.`;
    }
    return typeof from === 'string'
      ? `${name}: from ${from} to ${to}.`
      : `${name}: ${to}${from ? '' : ', new'}.`;
  });
}

/**
 * Checks that only tell the changes, so that a dry run shows them.
 *
 * @alpha
 */
export function changeChecks(changes: string[], subject: string): Check[] {
  const messages =
    changes.length > 0 ? changes : [`${subject} already matches this input.`];
  return messages.map(message => ({
    name: 'change',
    run: () => ({ message }),
  }));
}
