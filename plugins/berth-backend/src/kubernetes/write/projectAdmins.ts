import { parseEntityRef } from '@backstage/catalog-model';
import { ProjectCreateInput } from '@berth/backstage-plugin-berth-common';
import { GroupMapping } from '../../config/readGroupMapping';

/** Those named, or else the owner as the cluster knows it. */
export function projectAdmins(
  { admins = [], owner }: ProjectCreateInput,
  { prefix, groups }: GroupMapping,
): Array<{ kind: string; name: string }> {
  if (admins.length === 0) {
    const { kind, name } = parseEntityRef(owner);
    return kind === 'user'
      ? [{ kind: 'User', name }]
      : [{ kind: 'Group', name: groups.get(owner) ?? `${prefix}${name}` }];
  }
  // Sorted and unique, so that the order in which they were typed does not make another input.
  const unique = new Map(
    admins.map(({ kind, name }) => [`${kind}:${name}`, { kind, name }]),
  );
  return [...unique]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, admin]) => admin);
}
