import { useEffect } from 'react';
import useSWR from 'swr';

export const REFRESH_INTERVAL_MS = 5_000;
const TIMEOUT_MS = 20_000;

export interface Polled<Data> {
  /** The last good answer for this key; it outlives a failed refresh. */
  data?: Data;
  /** Why the latest attempt failed. */
  error?: Error;
  refresh(): void;
}

/**
 * Loads now and every few seconds while the browser tab is visible.
 * The key names everything that `load` depends on.
 */
export function usePolling<Data>(
  key: string[],
  load: (signal: AbortSignal) => Promise<Data>,
): Polled<Data> {
  const { data, error, isValidating, mutate } = useSWR<Data, Error>(
    ['berth', ...key],
    // Without a timeout, one hung request would freeze the page on old data.
    () => load(AbortSignal.timeout(TIMEOUT_MS)),
    {
      refreshInterval: REFRESH_INTERVAL_MS,
      // A portal on loopback answers even when the browser is offline.
      refreshWhenOffline: true,
      shouldRetryOnError: false,
      focusThrottleInterval: 0,
    },
  );

  // SWR stops polling on an error, and its own retries back off for many minutes.
  const waitingToRetry = error !== undefined && !isValidating;
  useEffect(() => {
    if (!waitingToRetry) {
      return undefined;
    }
    const retry = setInterval(
      () => document.visibilityState === 'visible' && mutate(),
      REFRESH_INTERVAL_MS,
    );
    return () => clearInterval(retry);
  }, [waitingToRetry, mutate]);

  return { data, error, refresh: () => mutate() };
}
