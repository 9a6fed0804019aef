import { RefObject, useEffect, useRef } from 'react';

/**
 * Has the browser keep the form from going on while there is a problem. The scaffolder's own
 * validation would go on showing its error after that is corrected. Put the ref around the input.
 */
export function useValidity(
  problem: string | undefined,
): RefObject<HTMLDivElement> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    ref.current
      ?.querySelector<HTMLInputElement>('input, textarea')
      ?.setCustomValidity(problem ?? '');
  });
  return ref;
}
