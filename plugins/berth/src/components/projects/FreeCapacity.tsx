import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex, Text } from '@backstage/ui';
import {
  KubernetesNode,
  NodeCapacity,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Meter } from '../layout/Meter';
import { formatAmount } from './formatAmount';

const units = { cpuMillis: 'millicores', memoryBytes: 'bytes' } as const;

/** How much of a node's CPU or memory the requests of its pods leave. */
export function FreeCapacity(props: {
  node: KubernetesNode;
  resource: keyof NodeCapacity;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { node, resource } = props;
  if (!node.free) {
    return <Text color="secondary">{t('unknown')}</Text>;
  }
  const total = node.allocatable[resource];
  const free = Math.max(node.free[resource], 0);
  const amount = t(`kubernetesNodes.${resource}Free`, {
    free: formatAmount(free, units[resource]),
    total: formatAmount(total, units[resource]),
  });
  return (
    <Flex direction="column" gap="1">
      <Text variant="body-small">{amount}</Text>
      <Meter
        label={t(`kubernetesNodes.${resource}`)}
        value={free}
        valueText={amount}
        max={total}
      />
    </Flex>
  );
}
