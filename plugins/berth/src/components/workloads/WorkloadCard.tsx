import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import {
  berthTranslationRef,
  ResourceCard,
  Verdict,
} from '@berth/backstage-plugin-berth-react';
import { ActionButtons } from '../ActionButtons';
import { Facts } from '../layout/Facts';
import { Section } from '../layout/Panel';
import { formatPorts, Instances } from '../servers/Instances';
import { SupplyChainSteps } from './SupplyChainSteps';
import { WorkloadVolumes } from './WorkloadVolumes';

export function WorkloadCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('workload.title')} list="listWorkloads">
      {(workload, current) => (
        <>
          <Verdict resource={workload} current={current} />
          <ActionButtons resource={workload} />
          <Instances
            of="pods"
            instances={workload.instances}
            current={current}
          />
          <Section title={t('workload.supplyChain')}>
            {current && <ChainState workload={workload} />}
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
                {
                  label: t('server.ports'),
                  value: formatPorts(workload.ports),
                },
                { label: t('claim.declaredBy'), value: workload.declaredBy },
              ]}
            />
          </Section>
        </>
      )}
    </ResourceCard>
  );
}

function ChainState({ workload: { state, steps } }: { workload: TapWorkload }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const waitingAt =
    state === 'waiting' && steps.find(step => step.state !== 'ready');
  return (
    <Text as="p" color="secondary">
      {waitingAt
        ? t('workload.waitingAt', { step: waitingAt.name })
        : t(`workload.${state}`)}
    </Text>
  );
}
