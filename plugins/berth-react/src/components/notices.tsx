import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { ClusterStatus, Resource } from '@berth/backstage-plugin-berth-common';
import { RiHistoryLine } from '@remixicon/react';
import { berthTranslationRef } from '../translation';

/**
 * Warns that a cluster's resources may be missing. A cluster whose state is `ok` gets no notice.
 *
 * @alpha
 */
export function ClusterNotice({ cluster }: { cluster: ClusterStatus }) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (cluster.state === 'ok') {
    return null;
  }
  // "Unreachable" alone would not say why there is no last known state to show.
  const headline = cluster.lastGoodRead ? cluster.state : 'not-read-yet';
  return (
    <Alert
      icon
      status={cluster.state === 'not-read-yet' ? 'info' : 'warning'}
      title={t(`cluster.${headline}`, { cluster: cluster.name })}
      description={
        <>
          <div>{t('cluster.incomplete')}</div>
          <div>{cluster.problems[0]}</div>
        </>
      }
    />
  );
}

/**
 * Says how old a stale resource's data is, and what keeps Berth from reading it.
 *
 * @alpha
 */
export function StaleNotice(props: {
  resource: Resource<string>;
  cluster?: ClusterStatus;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { resource, cluster } = props;
  return (
    <Alert
      status="warning"
      icon={<RiHistoryLine aria-hidden />}
      title={t('verdict.stale')}
      description={
        <>
          <div>
            {t('verdict.staleSince', {
              cluster: resource.cluster,
              time: formatTime(resource.observedAt),
            })}
          </div>
          <div>{cluster?.problems[0]}</div>
        </>
      }
    />
  );
}

/**
 * Writes an ISO 8601 time or a timestamp in the viewer's locale and time zone, which it names.
 *
 * @alpha
 */
export function formatTime(time: string | number): string {
  return new Date(time).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'long',
  });
}
