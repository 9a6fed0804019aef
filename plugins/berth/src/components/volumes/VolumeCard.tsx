import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Alert } from '@backstage/ui';
import { RiQuestionLine } from '@remixicon/react';
import { useVolumeActions } from '../../data/useVolumeActions';
import { berthTranslationRef } from '../../translation';
import { Section } from '../layout/Section';
import { ResourceCard } from '../ResourceCard';
import { Findings } from '../status/Findings';
import { Verdict } from '../status/Verdict';
import { permittedFixes } from './actions/permittedFixes';
import { VolumeButtons } from './actions/VolumeButtons';
import { MountSnippets } from './MountSnippets';
import { VolumeFacts } from './VolumeFacts';
import { VolumePlacement } from './VolumePlacement';
import { VolumeSize } from './VolumeSize';
import { VolumeSnapshots } from './VolumeSnapshots';
import { VolumeUsers } from './VolumeUsers';

export function VolumeCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  const allowed = useVolumeActions();
  return (
    <ResourceCard title={t('volume.title')} list="listVolumes">
      {(volume, current) => (
        <>
          {volume.type === 'nomad-docker-volume' ? (
            <>
              <Findings findings={volume.findings} />
              <Alert
                status="info"
                icon={<RiQuestionLine aria-hidden />}
                title={t('docker.unseen')}
                description={t('docker.unseenHint')}
              />
            </>
          ) : (
            <>
              <Verdict
                findings={permittedFixes(volume.findings, allowed)}
                current={current}
              />
              <VolumeSize volume={volume} />
              <VolumeButtons volume={volume} allowed={allowed} />
            </>
          )}
          <Section title={t('volume.usedBy')}>
            <VolumeUsers volume={volume} />
          </Section>
          {volume.type === 'nomad-csi-volume' && (
            <Section title={t('placement.title')}>
              <VolumePlacement volume={volume} />
            </Section>
          )}
          <Section title={t('volume.details')}>
            <VolumeFacts volume={volume} />
          </Section>
          {volume.type === 'nomad-csi-volume' && !!volume.snapshots?.length && (
            <Section title={t('snapshots.title')}>
              <VolumeSnapshots
                volume={volume}
                mayRestore={allowed.includes('restore')}
              />
            </Section>
          )}
          {volume.type !== 'nomad-docker-volume' && (
            <MountSnippets volume={volume} />
          )}
        </>
      )}
    </ResourceCard>
  );
}
