import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { KubernetesVolumeClaim } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Lines } from '../layout/Lines';
import { ClusterLink } from '../links/ClusterLink';

const MOST_PODS = 20;

/** The pods that mount a claim, and where they run. */
export function ClaimPods({ pods }: Pick<KubernetesVolumeClaim, 'pods'>) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (!pods?.length) {
    return <>{pods ? t('claim.noPods') : t('claim.unknownPods')}</>;
  }
  return (
    <Lines items={pods} limit={MOST_PODS}>
      {({ name, phase, nodeName, uiUrl }) => {
        const pod = <ClusterLink href={uiUrl}>{name}</ClusterLink>;
        return nodeName
          ? t('claim.pod', { pod, phase, node: nodeName })
          : t('claim.unscheduledPod', { pod, phase });
      }}
    </Lines>
  );
}
