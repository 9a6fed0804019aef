import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Link, Text, VisuallyHidden } from '@backstage/ui';
import {
  formatSize,
  VolumeSummary,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '@berth/backstage-plugin-berth-react';
import { StatusLabel } from '@berth/backstage-plugin-berth-react/alpha';
import { ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { formatNumber } from '../format';
import { useMissingVolumes } from './MissingVolumes';
import styles from './StorageTotals.module.css';

/** The headline numbers. Their links filter the list of volumes on the same page. */
export function StorageTotals({
  summary,
  entityRef,
}: {
  summary: VolumeSummary;
  entityRef?: string;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { pathname } = useLocation();
  const { count, staleCount, unknownCapacityCount, unusedCount } = summary;
  const bySeverity = { ...summary.bySeverity };
  // A link's number is that of the rows behind it. The total counts each volume once.
  const withSeverity = { ...(summary.withSeverity ?? bySeverity) };
  for (const { severity } of useMissingVolumes(entityRef).data?.items ?? []) {
    bySeverity[severity]++;
    withSeverity[severity]++;
  }
  const filterLink = (query: string, text: string) => (
    <Link key={query} href={`${pathname}?${query}`} color="info">
      {text}
    </Link>
  );
  const problems = (['critical', 'warning'] as const).filter(
    severity => withSeverity[severity] > 0,
  );
  const capacityIsUnknown = count > 0 && unknownCapacityCount === count;
  // Stale volumes are never reported as unused, so zero is not reliable while there are any.
  const unusedIsUnknown =
    summary.unusedBytes === 0 && unusedCount + staleCount > 0;

  return (
    <section aria-label={t('totals.title')} className={styles.totals}>
      <VisuallyHidden>
        <h2>{t('totals.title')}</h2>
      </VisuallyHidden>
      <Total
        label={t('totals.problems')}
        value={formatNumber(bySeverity.critical + bySeverity.warning)}
      >
        {problems.map(severity =>
          filterLink(
            `severity=${severity}`,
            t(`totals.${severity}`, { count: withSeverity[severity] }),
          ),
        )}
      </Total>
      <Total label={t('storage.volumes')} value={formatNumber(count)}>
        {staleCount > 0 ? (
          <StatusLabel status="warning">
            {t('totals.stale', { count: staleCount })}
          </StatusLabel>
        ) : (
          t('totals.visible')
        )}
      </Total>
      <Total
        label={t('totals.capacity')}
        value={
          capacityIsUnknown ? t('unknown') : formatSize(summary.capacityBytes)
        }
      >
        {unknownCapacityCount > 0 &&
          t('totals.unknownCapacity', { count: unknownCapacityCount })}
      </Total>
      <Total
        label={t('totals.unused')}
        value={unusedIsUnknown ? t('unknown') : formatSize(summary.unusedBytes)}
      >
        {unusedCount > 0 &&
          filterLink(
            'finding=unused',
            t('totals.unusedVolumes', { count: unusedCount }),
          )}
      </Total>
    </section>
  );
}

function Total(props: { label: string; value: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={props.label} className={styles.total}>
      <Text color="secondary">{props.label}</Text>
      <Text variant="title-small" weight="bold">
        {props.value}
      </Text>
      <div className={styles.detail}>{props.children}</div>
    </div>
  );
}
