import { useApi } from '@backstage/core-plugin-api';
import { ListFilter, Page, Volume } from '@berth/backstage-plugin-berth-common';
import { useState } from 'react';
import { berthApiRef } from '../berthApiRef';
import { Polled, usePolling } from './usePolling';

const PAGE_SIZE = 25;

export interface VolumePage {
  request: Polled<Page<Volume>>;
  /** From 1. */
  number: number;
  /** Absent on the first page. */
  previous?(): void;
  /** Absent on the last page. */
  next?(): void;
}

/** Polls one page of volumes. Another filter starts again at the first. */
export function useVolumePage(filter: ListFilter): VolumePage {
  const api = useApi(berthApiRef);
  const key = JSON.stringify(filter);
  // The backend's cursors only lead forward, so the way back is kept here.
  const [trail, setTrail] = useState({ key, cursors: [] as string[] });
  if (trail.key !== key) {
    setTrail({ key, cursors: [] });
  }
  const cursors = trail.key === key ? trail.cursors : [];
  const cursor = cursors.at(-1);

  const request = usePolling(['volumePage', key, cursor ?? ''], signal =>
    api.listVolumes({ ...filter, cursor, limit: PAGE_SIZE }, { signal }),
  );
  const nextCursor = request.data?.nextCursor;
  return {
    request,
    number: cursors.length + 1,
    previous: cursor
      ? () => setTrail({ key, cursors: cursors.slice(0, -1) })
      : undefined,
    next: nextCursor
      ? () => setTrail({ key, cursors: [...cursors, nextCursor] })
      : undefined,
  };
}
