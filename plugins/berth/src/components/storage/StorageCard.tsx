import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex, Text } from '@backstage/ui';
import { formatSize } from '@berth/backstage-plugin-berth-common';
import { useEntityResources } from '../../data/useEntityResources';
import { isBerthVolume } from '../../entityFilters';
import { berthTranslationRef } from '../../translation';
import { UnreadDependencies } from '../clusters/UnreadDependencies';
import { Lines } from '../layout/Lines';
import { Panel } from '../layout/Panel';
import { RequestState } from '../status/RequestState';
import { ResourceStatus } from '../status/ResourceStatus';
import { VolumeName } from './VolumeName';

const MOST_VOLUMES = 4;

/** A component's volumes at a glance, problems first. Most components have none, and get no card. */
export function StorageCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  const request = useEntityResources('listVolumes');
  if (!request.data) {
    return null;
  }
  const unread = { clusters: request.data.clusters, fits: isBerthVolume };
  if (request.data.items.length === 0) {
    return <UnreadDependencies {...unread} title={t('storage.title')} />;
  }

  return (
    <Panel title={t('storage.title')}>
      <UnreadDependencies {...unread} />
      <RequestState request={request}>
        {({ items }) => (
          <Lines items={items} limit={MOST_VOLUMES}>
            {volume => (
              <Flex direction="column" gap="1">
                <Flex justify="between" gap="3">
                  <Text>
                    <VolumeName volume={volume} />
                  </Text>
                  <Text color="secondary" style={{ flex: 'none' }}>
                    {volume.capacityBytes
                      ? formatSize(volume.capacityBytes)
                      : t('storage.unknownSize')}
                  </Text>
                </Flex>
                <Text as="div">
                  <ResourceStatus resource={volume} />
                </Text>
              </Flex>
            )}
          </Lines>
        )}
      </RequestState>
    </Panel>
  );
}
