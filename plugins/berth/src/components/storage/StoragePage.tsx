import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Container, Text } from '@backstage/ui';
import { useStorageOverview } from '../../data/useStorageOverview';
import { berthTranslationRef } from '../../translation';
import { ClusterState } from '../clusters/ClusterState';
import { Panel } from '../layout/Panel';
import { PoolList } from '../pools/PoolList';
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
          {({ summary, clusters }) => (
            <>
              <StorageTotals summary={summary} />
              <div className={styles.pair}>
                <CapacityByOwner summary={summary} />
                <Panel title={t('clusters.title')}>
                  {clusters.length === 0 && (
                    <Text color="secondary">{t('clusters.none')}</Text>
                  )}
                  {clusters.map(cluster => (
                    <ClusterState key={cluster.name} cluster={cluster} />
                  ))}
                </Panel>
              </div>
              <VolumeBrowser
                owners={summary.byOwner.map(({ owner }) => owner)}
                clusters={clusters}
              />
              <PoolList />
            </>
          )}
        </RequestState>
      </div>
    </Container>
  );
}
