import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Volume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Facts } from '../layout/Facts';
import { ClaimFacts } from './ClaimFacts';
import { CsiVolumeFacts } from './CsiVolumeFacts';
import { HostVolumeFacts } from './HostVolumeFacts';

/** The details that a volume of this type has. */
export function VolumeFacts({ volume }: { volume: Volume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  switch (volume.type) {
    case 'nomad-csi-volume':
      return <CsiVolumeFacts volume={volume} />;
    case 'nomad-host-volume':
      return <HostVolumeFacts volume={volume} />;
    case 'kubernetes-volume-claim':
      return <ClaimFacts claim={volume} />;
    default:
      return (
        <Facts
          facts={[
            { label: t('volume.type'), value: t(`type.${volume.type}`) },
            { label: t('volume.namespace'), value: volume.namespace },
            { label: t('volume.driver'), value: volume.driver },
            {
              label: t('docker.scope'),
              value: volume.driver === 'local' && t('docker.local'),
            },
          ]}
        />
      );
  }
}
