import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { SearchField } from '@backstage/ui';
import { useEffect, useRef, useState } from 'react';
import { berthTranslationRef } from '../../translation';
import { LONGEST_SEARCH } from './useUrlFilter';

const PAUSE_MS = 250;

/** A search box that reports its text once typing pauses. */
export function VolumeSearch(props: {
  value: string;
  onChange(value: string): void;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const [draft, setDraft] = useState<string>();
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  useEffect(() => {
    if (draft === undefined) {
      return undefined;
    }
    if (draft === props.value) {
      // From here on the address leads again, as after "Back" or "Clear filters".
      setDraft(undefined);
      return undefined;
    }
    const timer = setTimeout(() => onChange.current(draft), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, props.value]);

  return (
    <SearchField
      aria-label={t('filter.search')}
      placeholder={t('filter.searchHint')}
      maxLength={LONGEST_SEARCH}
      value={draft ?? props.value}
      onChange={text => setDraft(text.slice(0, LONGEST_SEARCH))}
    />
  );
}
