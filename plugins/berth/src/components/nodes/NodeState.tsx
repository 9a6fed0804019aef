import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { NomadNodeSummary } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { StatusLabel } from '../status/StatusLabel';

/** Whether a node takes work. Nomad calls a draining or ineligible node "ready" too. */
export function NodeState({ node }: { node: NomadNodeSummary }) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (node.status !== 'ready') {
    return (
      <StatusLabel
        status={node.status === 'initializing' ? 'info' : 'critical'}
      >
        {node.status}
      </StatusLabel>
    );
  }
  if (node.draining || !node.eligible) {
    return (
      <StatusLabel status="warning">
        {node.draining ? t('nodes.draining') : t('nodes.ineligible')}
      </StatusLabel>
    );
  }
  return <StatusLabel status="ok">{node.status}</StatusLabel>;
}
