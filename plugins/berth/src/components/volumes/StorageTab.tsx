import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { EntityInfoCard } from '@backstage/plugin-catalog-react';
import { Flex } from '@backstage/ui';
import { componentAnnotations } from '@berth/backstage-plugin-berth-common';
import { RiHardDrive3Line } from '@remixicon/react';
import { useEntityResources } from '../../data/useEntityResources';
import { berthTranslationRef } from '../../translation';
import { EmptyState } from '../layout/EmptyState';
import { ClusterNotice } from '../status/ClusterNotice';
import { RequestState } from '../status/RequestState';
import { VolumeTable } from './VolumeTable';

/** The volumes that the current component depends on. */
export function StorageTab() {
  const { t } = useTranslationRef(berthTranslationRef);
  const request = useEntityResources('listVolumes');

  return (
    <section aria-label={t('storage.volumes')}>
      <EntityInfoCard title={t('storage.volumes')}>
        <Flex direction="column" gap="3">
          <RequestState request={request}>
            {({ items, clusters }) => {
              // Volumes come from Nomad alone, so no other cluster can hide one.
              const unread = clusters.filter(
                ({ kind, state }) => kind === 'nomad' && state !== 'ok',
              );
              return (
                <>
                  {unread.map(cluster => (
                    <ClusterNotice key={cluster.name} cluster={cluster} />
                  ))}
                  {items.length > 0 && <VolumeTable volumes={items} />}
                  {items.length === 0 && unread.length === 0 && (
                    <EmptyState
                      icon={<RiHardDrive3Line />}
                      title={t('storage.empty')}
                      hint={t('storage.emptyHint', {
                        annotation: componentAnnotations.nomadJobId,
                      })}
                    />
                  )}
                </>
              );
            }}
          </RequestState>
        </Flex>
      </EntityInfoCard>
    </section>
  );
}
