import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex } from '@backstage/ui';
import { componentAnnotations } from '@berth/backstage-plugin-berth-common';
import { RiHardDrive3Line } from '@remixicon/react';
import { useEntityResources } from '../../data/useEntityResources';
import { berthTranslationRef } from '../../translation';
import { EmptyState } from '../layout/EmptyState';
import { Panel } from '../layout/Panel';
import { ClusterNotice } from '../status/ClusterNotice';
import { RequestState } from '../status/RequestState';
import { WorkloadList } from '../workloads/WorkloadList';
import { VolumeTable } from './VolumeTable';

/** The TAP workloads, Nomad volumes and Kubernetes claims that the current component depends on. */
export function StorageTab() {
  const { t } = useTranslationRef(berthTranslationRef);
  const request = useEntityResources('listVolumes');

  return (
    <Flex direction="column" gap="4">
      <WorkloadList />
      <Panel title={t('storage.volumes')}>
        <RequestState request={request}>
          {({ items, clusters }) => (
            <>
              {clusters.map(cluster => (
                <ClusterNotice key={cluster.name} cluster={cluster} />
              ))}
              {items.length > 0 && (
                <VolumeTable volumes={items} lastColumn="provider" />
              )}
              {items.length === 0 &&
                clusters.every(({ state }) => state === 'ok') && (
                  <EmptyState
                    icon={<RiHardDrive3Line />}
                    title={t('storage.empty')}
                    hint={t('storage.emptyHint', {
                      nomad: componentAnnotations.nomadJobId,
                      kubernetes: componentAnnotations.kubernetesId,
                    })}
                  />
                )}
            </>
          )}
        </RequestState>
      </Panel>
    </Flex>
  );
}
