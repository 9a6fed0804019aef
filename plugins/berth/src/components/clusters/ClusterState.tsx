import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex, Text } from '@backstage/ui';
import {
  ClusterStatus,
  MissingRight,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { formatTime } from '../formatTime';
import { Lines } from '../layout/Lines';
import { StatusLabel } from '../status/StatusLabel';

const MOST_LINES = 4;

const statuses = {
  ok: 'ok',
  'not-read-yet': 'unknown',
  degraded: 'warning',
  unreachable: 'critical',
} as const;

/** How reading one cluster is going, and what is in the way. */
export function ClusterState({ cluster }: { cluster: ClusterStatus }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { name, kind, state, lastGoodRead, problems, missingRights } = cluster;

  const describe = ({ right, namespace, region }: MissingRight) => {
    const place = [
      region,
      namespace &&
        (namespace === '*'
          ? t('clusters.allNamespaces')
          : t('clusters.namespace', { namespace })),
    ]
      .filter(Boolean)
      .join(', ');
    return place
      ? t('clusters.missingRightIn', { right, place })
      : t('clusters.missingRight', { right });
  };
  const aside = (text: string) => (
    <Text variant="body-small" color="secondary" as="p">
      {text}
    </Text>
  );

  return (
    <Flex
      role="group"
      aria-label={name}
      direction="column"
      gap="1"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Flex justify="between" gap="3">
        <Text>
          <Text weight="bold">{name}</Text>{' '}
          <Text color="secondary">{t(`clusters.${kind}`)}</Text>
        </Text>
        <Text>
          <StatusLabel status={statuses[state]}>
            {t(`clusters.${state}`)}
          </StatusLabel>
        </Text>
      </Flex>
      {state !== 'ok' &&
        lastGoodRead &&
        aside(t('clusters.lastGoodRead', { time: formatTime(lastGoodRead) }))}
      <Lines items={problems} limit={MOST_LINES}>
        {aside}
      </Lines>
      <Lines items={missingRights.map(describe)} limit={MOST_LINES}>
        {aside}
      </Lines>
    </Flex>
  );
}
