import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { berthTranslationRef } from '../../translation';
import { Facts } from '../layout/Facts';
import { Section } from '../layout/Section';
import { ResourceCard } from '../ResourceCard';
import { SupplyChainSteps } from './SupplyChainSteps';
import { WorkloadVerdict } from './WorkloadVerdict';
import { WorkloadVolumes } from './WorkloadVolumes';

export function WorkloadCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('workload.title')} list="listWorkloads">
      {(workload, current) => (
        <>
          <WorkloadVerdict workload={workload} current={current} />
          <Section title={t('workload.supplyChain')}>
            <SupplyChainSteps steps={workload.steps} />
          </Section>
          <Section title={t('storage.volumes')}>
            <WorkloadVolumes volumes={workload.volumes} />
          </Section>
          <Section title={t('volume.details')}>
            <Facts
              facts={[
                { label: t('volume.namespace'), value: workload.namespace },
                {
                  label: t('workload.supplyChain'),
                  value: workload.supplyChain,
                },
                { label: t('workload.image'), value: workload.image },
                { label: t('workload.repository'), value: workload.git?.url },
                {
                  label: t('workload.revision'),
                  value: workload.git?.revision,
                },
              ]}
            />
          </Section>
        </>
      )}
    </ResourceCard>
  );
}
