import {
  ListFilter,
  parseOwner,
  SEVERITIES,
  VOLUME_TYPES,
} from '@berth/backstage-plugin-berth-common';
import { useSearchParams } from 'react-router-dom';

/** The backend refuses a longer search. */
export const LONGEST_SEARCH = 200;

const NAMES = [
  'search',
  'type',
  'severity',
  'finding',
  'owner',
  'cluster',
] as const;

export type FilterName = (typeof NAMES)[number];

export interface UrlFilter {
  filter: Pick<ListFilter, FilterName>;
  isActive: boolean;
  /** An empty value removes the filter. */
  set(name: FilterName, value: string): void;
  clear(): void;
}

/** The volume filters in the address bar. A value that the backend would refuse is ignored. */
export function useUrlFilter(): UrlFilter {
  const [query, setQuery] = useSearchParams();
  const text = (name: FilterName) =>
    query.get(name)?.slice(0, LONGEST_SEARCH) || undefined;
  const filter = {
    search: text('search'),
    type: VOLUME_TYPES.find(type => type === text('type')),
    severity: SEVERITIES.find(severity => severity === text('severity')),
    finding: text('finding'),
    owner: parseOwner(text('owner')),
    cluster: text('cluster'),
  };

  const change = (
    names: readonly FilterName[],
    value: string,
    replace: boolean,
  ) => {
    const changed = new URLSearchParams(query);
    // Each list starts again at its first page.
    [...query.keys()]
      .filter(key => key.endsWith('Page'))
      .forEach(key => changed.delete(key));
    names.forEach(name =>
      value ? changed.set(name, value) : changed.delete(name),
    );
    setQuery(changed, { replace });
  };

  return {
    filter,
    isActive: Object.values(filter).some(Boolean),
    // Typing would otherwise fill the browser's history.
    set: (name, value) => change([name], value, name === 'search'),
    clear: () => change(NAMES, '', false),
  };
}
