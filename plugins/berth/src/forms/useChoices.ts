import { useApi } from '@backstage/core-plugin-api';
import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { isUnread } from '../components/clusters/isUnread';
import { Polled, usePolling } from '../data/usePolling';

interface Choices {
  items: Choice[];
  /** A cluster that has not been read yet, and whose choices are therefore missing. */
  unread?: string;
}

/** What the user may choose. With no query, that is nothing, and Berth is not asked. */
export function useChoices(query: ChoiceQuery | undefined): Polled<Choices> {
  const api = useApi(berthApiRef);
  return usePolling(['choices', JSON.stringify(query ?? {})], async signal => {
    if (!query) {
      return { items: [] };
    }
    // Asked first, so that choices from before a cluster's first read never pass as complete.
    const clusters = await api.listClusters({ signal });
    const { items } = await api.listChoices(query, { signal });
    const unread = clusters.items
      .filter(({ name }) => name === (query.cluster ?? name))
      .filter(({ kind }) => kind === (query.kind ?? kind))
      .find(isUnread);
    return { items, unread: unread?.name };
  });
}
