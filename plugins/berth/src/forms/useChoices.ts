import { useApi } from '@backstage/frontend-plugin-api';
import { Choice, ChoiceQuery } from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { Polled, usePolling } from '../data/usePolling';

/** What the user may choose. With no query, that is nothing, and Berth is not asked. */
export function useChoices(query: ChoiceQuery | undefined): Polled<Choice[]> {
  const api = useApi(berthApiRef);
  return usePolling(['choices', JSON.stringify(query ?? {})], async signal =>
    query ? (await api.listChoices(query, { signal })).items : [],
  );
}
