import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { NomadNodeSummary } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { DataColumn, DataTable } from '../layout/DataTable';
import { ClusterLink } from '../links/ClusterLink';
import { NodeState } from './NodeState';

const byName = (a: NomadNodeSummary, b: NomadNodeSummary) =>
  a.name.localeCompare(b.name, undefined, { numeric: true });

export function NodeTable<Node extends NomadNodeSummary>(props: {
  nodes: Node[];
  extraColumns?: DataColumn<Node>[];
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (props.nodes.length === 0) {
    return <Text color="secondary">{t('nodes.none')}</Text>;
  }
  return (
    <DataTable
      items={[...props.nodes].sort(byName)}
      idOf={node => node.id}
      columns={[
        {
          label: t('nodes.name'),
          share: 1.2,
          render: node => (
            <ClusterLink href={node.uiUrl}>{node.name}</ClusterLink>
          ),
        },
        { label: t('nodes.state'), render: node => <NodeState node={node} /> },
        { label: t('nodes.datacenter'), render: node => node.datacenter },
        ...(props.extraColumns ?? []),
      ]}
    />
  );
}
