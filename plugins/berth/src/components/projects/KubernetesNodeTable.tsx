import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { KubernetesNode } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { DataColumn, DataTable } from '../layout/DataTable';
import { ClusterLink } from '../links/ClusterLink';
import { StatusLabel } from '../status/StatusLabel';
import { FreeCapacity } from './FreeCapacity';

export function KubernetesNodeTable(props: {
  nodes?: KubernetesNode[];
  /** Only a pool's nodes are expected to have its taint. */
  inPool: boolean;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { nodes } = props;
  if (!nodes?.length) {
    return (
      <Text color="secondary">
        {nodes ? t('kubernetesNodes.none') : t('kubernetesNodes.unknown')}
      </Text>
    );
  }

  const state = ({ ready, cordoned }: KubernetesNode) => {
    if (!ready) {
      return (
        <StatusLabel status="critical">
          {t('kubernetesNodes.notReady')}
        </StatusLabel>
      );
    }
    return (
      <StatusLabel status={cordoned ? 'warning' : 'ok'}>
        {cordoned ? t('kubernetesNodes.cordoned') : t('kubernetesNodes.ready')}
      </StatusLabel>
    );
  };
  const taint: DataColumn<KubernetesNode> = {
    label: t('kubernetesNodes.taint'),
    share: 1.2,
    render: ({ tainted }) => (
      <StatusLabel status={tainted ? 'ok' : 'warning'}>
        {tainted
          ? t('kubernetesNodes.tainted')
          : t('kubernetesNodes.untainted')}
      </StatusLabel>
    ),
  };

  return (
    <DataTable<KubernetesNode>
      items={nodes}
      idOf={node => node.name}
      columns={[
        {
          label: t('nodes.name'),
          share: 1.2,
          render: node => (
            <ClusterLink href={node.uiUrl}>{node.name}</ClusterLink>
          ),
        },
        { label: t('nodes.state'), share: 1.3, render: state },
        ...(props.inPool ? [taint] : []),
        ...(['cpuMillis', 'memoryBytes'] as const).map(resource => ({
          label: t(`kubernetesNodes.${resource}`),
          share: 1.7,
          render: (node: KubernetesNode) => (
            <FreeCapacity node={node} resource={resource} />
          ),
        })),
      ]}
    />
  );
}
