import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { useChoices } from '../useChoices';

/** The choices of a picker, each value once. */
export function useOffered(
  query: ChoiceQuery | undefined,
  hostVolumesBy: 'id' | 'name' = 'id',
): { choices?: Choice[]; unread?: string; error?: Error } {
  const all = useChoices(query);
  // A CSI volume may have a name too, but a job mounts it by its id.
  const named = useChoices(
    query && hostVolumesBy === 'name'
      ? { ...query, type: 'nomad-host-volume' }
      : undefined,
  );
  const error = all.error ?? named.error;
  if (!all.data || !named.data) {
    return { error };
  }

  const names = new Map(
    named.data.items.map(({ value, name }) => [value, name]),
  );
  // Host volumes on several nodes share a name, and volumes in several regions an id.
  const byValue = new Map<string, Choice>();
  for (const choice of all.data.items) {
    const value = names.get(choice.value) ?? choice.value;
    const twin = byValue.get(value);
    const differs = twin && twin.capacityBytes !== choice.capacityBytes;
    byValue.set(value, differs ? { value } : { ...choice, value });
  }
  return { choices: [...byValue.values()], unread: all.data.unread, error };
}
