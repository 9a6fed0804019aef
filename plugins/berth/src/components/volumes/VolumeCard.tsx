import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { formatSize } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Figures } from '../layout/Figures';
import { Section } from '../layout/Section';
import { ResourceCard } from '../ResourceCard';
import { Verdict } from '../status/Verdict';
import { CsiVolumeFacts } from './CsiVolumeFacts';
import { HostVolumeFacts } from './HostVolumeFacts';
import { VolumeUsers } from './VolumeUsers';

export function VolumeCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('volume.title')} list="listVolumes">
      {(volume, current) => (
        <>
          <Verdict findings={volume.findings} current={current} />
          <Figures
            figures={[
              {
                label: t('volume.size'),
                value: volume.capacityBytes && formatSize(volume.capacityBytes),
              },
              ...(volume.requestedBytes
                ? [
                    {
                      label: t('volume.requested'),
                      value: formatSize(volume.requestedBytes),
                    },
                  ]
                : []),
            ]}
          />
          {'users' in volume && (
            <Section title={t('volume.usedBy')}>
              <VolumeUsers users={volume.users} />
            </Section>
          )}
          <Section title={t('volume.details')}>
            {volume.type === 'nomad-csi-volume' && (
              <CsiVolumeFacts volume={volume} />
            )}
            {volume.type === 'nomad-host-volume' && (
              <HostVolumeFacts volume={volume} />
            )}
          </Section>
        </>
      )}
    </ResourceCard>
  );
}
