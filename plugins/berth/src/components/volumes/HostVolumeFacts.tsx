import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { NomadHostVolume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Facts } from '../layout/Facts';
import { ClusterLink } from '../links/ClusterLink';
import { NodeState } from '../nodes/NodeState';

export function HostVolumeFacts({ volume }: { volume: NomadHostVolume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { node } = volume;
  return (
    <Facts
      facts={[
        { label: t('volume.type'), value: t(`volume.${volume.provisioning}`) },
        {
          label: t('volume.id'),
          value: volume.id !== volume.name && volume.id,
        },
        { label: t('volume.namespace'), value: volume.namespace },
        { label: t('volume.state'), value: volume.state },
        {
          label: t('volume.access'),
          value: volume.readOnly && t('volume.readOnly'),
        },
        {
          label: t('volume.node'),
          value: node ? (
            <ClusterLink href={node.uiUrl}>{node.name}</ClusterLink>
          ) : (
            t('unknown')
          ),
        },
        {
          label: t('volume.nodeState'),
          value: node && <NodeState node={node} />,
        },
        { label: t('nodes.datacenter'), value: node?.datacenter },
      ]}
    />
  );
}
