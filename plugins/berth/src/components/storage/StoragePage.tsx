import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Container } from '@backstage/ui';
import { useStorageOverview } from '../../data/useStorageOverview';
import { berthTranslationRef } from '../../translation';
import { ClusterState } from '../clusters/ClusterState';
import { isUnread } from '../clusters/isUnread';
import { NoClusters } from '../clusters/NoClusters';
import { Panel } from '../layout/Panel';
import { PoolList } from '../pools/PoolList';
import { ClusterNotice } from '../status/ClusterNotice';
import { RequestState } from '../status/RequestState';
import { CapacityByOwner } from './CapacityByOwner';
import styles from './StoragePage.module.css';
import { StorageTotals } from './StorageTotals';
import { VolumeBrowser } from './VolumeBrowser';

/** Every volume and pool that the viewer may see. The filters narrow the volumes, not the sums above them. */
export function StoragePage() {
  const { t } = useTranslationRef(berthTranslationRef);
  const overview = useStorageOverview();

  return (
    <Container>
      <div className={styles.page}>
        <RequestState request={overview}>
          {({ summary, clusters }) =>
            clusters.length === 0 ? (
              <NoClusters />
            ) : (
              <>
                {clusters.filter(isUnread).map(cluster => (
                  <ClusterNotice key={cluster.name} cluster={cluster} />
                ))}
                {/* Zeros would say that nothing is wrong, and that the volumes are gone. */}
                {(summary.count > 0 || !clusters.some(isUnread)) && (
                  <StorageTotals summary={summary} />
                )}
                <div className={styles.pair}>
                  {summary.count > 0 && <CapacityByOwner summary={summary} />}
                  <Panel title={t('clusters.title')}>
                    {clusters.map(cluster => (
                      <ClusterState key={cluster.name} cluster={cluster} />
                    ))}
                  </Panel>
                </div>
                <VolumeBrowser
                  owners={summary.byOwner.map(({ owner }) => owner)}
                  clusters={clusters}
                />
                {clusters.some(({ kind }) => kind === 'nomad') && <PoolList />}
              </>
            )
          }
        </RequestState>
      </div>
    </Container>
  );
}
