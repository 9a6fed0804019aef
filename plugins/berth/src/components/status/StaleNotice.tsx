import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { ClusterStatus, Resource } from '@berth/backstage-plugin-berth-common';
import { RiHistoryLine } from '@remixicon/react';
import { berthTranslationRef } from '../../translation';
import { formatTime } from '../formatTime';

/** Says how old a stale resource's data is, and what keeps Berth from reading it. */
export function StaleNotice(props: {
  resource: Resource;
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
