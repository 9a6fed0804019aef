import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { ClusterStatus } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';

/** Warns that a cluster's resources may be missing. A cluster that is read well gets no notice. */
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
