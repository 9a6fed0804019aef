import { ReactNode } from 'react';
import { Polled } from '../../data/usePolling';
import { isForbidden } from '../status/isForbidden';
import { RequestState } from '../status/RequestState';
import { Panel } from './Panel';

/** A card for a list that is often empty. It appears once there are items, or an error to tell of. */
export function OptionalPanel<Item>(props: {
  title: string;
  request: Polled<{ items: Item[] }>;
  children(items: Item[]): ReactNode;
}) {
  const { data, error } = props.request;
  if (isForbidden(error) || (data ? data.items.length === 0 : !error)) {
    return null;
  }
  return (
    <Panel title={props.title}>
      <RequestState request={props.request}>
        {({ items }) => props.children(items)}
      </RequestState>
    </Panel>
  );
}
