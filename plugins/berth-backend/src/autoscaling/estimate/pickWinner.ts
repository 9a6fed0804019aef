import { Action } from '../strategies/Strategy';

const RANK = { down: 0, none: 1, up: 2 };

/**
 * The action that the autoscaler follows: up beats none beats down, and then
 * the larger count. In a named group, none counts only when all say none.
 */
export function pickWinner<T extends Action & { group?: string }>(
  actions: T[],
): T | undefined {
  const movingGroups = new Set(
    actions
      .filter(action => action.direction !== 'none')
      .map(action => action.group),
  );
  return actions
    .filter(
      ({ direction, group }) =>
        direction !== 'none' || !group || !movingGroups.has(group),
    )
    .sort((a, b) => RANK[b.direction] - RANK[a.direction] || b.count - a.count)
    .at(0);
}
