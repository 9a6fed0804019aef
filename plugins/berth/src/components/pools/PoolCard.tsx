import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { NomadNode } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Section } from '../layout/Section';
import { EntityLinks } from '../links/EntityLinks';
import { NodeAllocation } from '../nodes/NodeAllocation';
import { NodeTable } from '../nodes/NodeTable';
import { ResourceCard } from '../ResourceCard';
import { Findings } from '../status/Findings';
import { CheckReading } from './CheckReading';
import { HistorySection } from './history/HistorySection';
import { PolicyFacts } from './PolicyFacts';
import { PoolEstimate } from './PoolEstimate';
import { PoolSize } from './PoolSize';
import { WhatIf } from './WhatIf';

export function PoolCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('pool.title')} list="listPools">
      {pool => (
        <>
          <PoolEstimate
            estimate={pool.estimate}
            hint={t('pool.estimateHint')}
          />
          <Findings findings={pool.findings} />
          <PoolSize pool={pool} />
          {pool.checks.length > 0 && (
            <Section title={t('pool.checks')}>
              {pool.checks.map((check, index) => (
                <CheckReading key={index} check={check} />
              ))}
            </Section>
          )}
          <HistorySection pool={pool} />
          <WhatIf entityRef={pool.entityRef} />
          <Section title={t('nodes.title')}>
            {pool.nodes ? (
              <NodeTable<NomadNode>
                nodes={pool.nodes}
                extraColumns={(['cpu', 'memory'] as const).map(resource => ({
                  label: t(`nodes.${resource}`),
                  share: 1.5,
                  render: node => (
                    <NodeAllocation node={node} resource={resource} />
                  ),
                }))}
              />
            ) : (
              <Text color="secondary">{t('pool.unknownNodes')}</Text>
            )}
          </Section>
          {pool.components.length > 0 && (
            <Section title={t('pool.components')}>
              <EntityLinks entityRefs={pool.components} />
            </Section>
          )}
          <PolicyFacts pool={pool} />
        </>
      )}
    </ResourceCard>
  );
}
