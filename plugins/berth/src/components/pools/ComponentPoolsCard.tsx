import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex, Text } from '@backstage/ui';
import { useEntityResources } from '../../data/useEntityResources';
import { isBerthPool } from '../../entityFilters';
import { berthTranslationRef } from '../../translation';
import { UnreadDependencies } from '../clusters/UnreadDependencies';
import { Aside } from '../layout/Aside';
import { OptionalPanel } from '../layout/OptionalPanel';
import { EntityLink } from '../links/EntityLink';
import { countNodes } from './countNodes';
import { PoolStatus } from './PoolStatus';

/** The pools that the current component runs in. Most run in none, and get no card. */
export function ComponentPoolsCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  const request = useEntityResources('listPools');
  if (!request.data) {
    return null;
  }
  const unread = { clusters: request.data.clusters, fits: isBerthPool };
  if (request.data.items.length === 0) {
    return <UnreadDependencies {...unread} title={t('pool.listTitle')} />;
  }

  return (
    <OptionalPanel title={t('pool.listTitle')} request={request}>
      {pools => (
        <>
          <UnreadDependencies {...unread} />
          {pools.map(pool => {
            const count = countNodes(pool);
            return (
              <Flex key={pool.entityRef} direction="column" gap="1">
                <Flex justify="between" gap="3">
                  <EntityLink entityRef={pool.entityRef} name={pool.name} />
                  {count !== undefined && (
                    <Text color="secondary">{t('nodes.count', { count })}</Text>
                  )}
                </Flex>
                <Text as="div">
                  <PoolStatus pool={pool} />
                </Text>
              </Flex>
            );
          })}
          <Aside>{t('pool.estimateHint')}</Aside>
        </>
      )}
    </OptionalPanel>
  );
}
