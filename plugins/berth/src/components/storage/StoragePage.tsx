import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Container } from '@backstage/ui';
import {
  berthTranslationRef,
  RequestState,
} from '@berth/backstage-plugin-berth-react';
import { ClusterNotice } from '@berth/backstage-plugin-berth-react/alpha';
import { ClusterState } from '../clusters/ClusterState';
import { isUnread } from '../clusters/unreadClusters';
import { Panel } from '../layout/Panel';
import { PoolList } from '../pools/PoolList';
import { ServerList } from '../servers/ServerList';
import { CapacityByOwner } from './CapacityByOwner';
import { ExcludedFindings } from './ExcludedFindings';
import { KeptDisks } from './KeptDisks';
import { MissingVolumes } from './MissingVolumes';
import { NoClusters } from './NoVolumes';
import styles from './StoragePage.module.css';
import { StorageTotals } from './StorageTotals';
import { useStorageOverview } from './useStorageOverview';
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
                {/* While a cluster is unread, zeros would wrongly suggest that there are no volumes. */}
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
                <MissingVolumes />
                <VolumeBrowser
                  owners={summary.byOwner.map(({ owner }) => owner)}
                  clusters={clusters}
                />
                <ServerList />
                <KeptDisks />
                {clusters.some(({ kind }) => kind === 'nomad') && <PoolList />}
                <ExcludedFindings clusters={clusters} />
              </>
            )
          }
        </RequestState>
      </div>
    </Container>
  );
}
