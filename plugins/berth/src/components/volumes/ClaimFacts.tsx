import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { KubernetesVolumeClaim } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Facts } from '../layout/Facts';

export function ClaimFacts({ claim }: { claim: KubernetesVolumeClaim }) {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <Facts
      facts={[
        { label: t('volume.type'), value: t(`type.${claim.type}`) },
        { label: t('volume.namespace'), value: claim.namespace },
        { label: t('claim.phase'), value: claim.phase },
        { label: t('claim.storageClass'), value: claim.storageClass },
        {
          label: t('claim.expansion'),
          value:
            claim.expandable !== undefined &&
            (claim.expandable ? t('claim.expandable') : t('claim.fixed')),
        },
        { label: t('volume.access'), value: claim.accessModes.join(', ') },
        { label: t('volume.driver'), value: claim.driver },
        { label: t('claim.volumeName'), value: claim.volumeName },
      ]}
    />
  );
}
