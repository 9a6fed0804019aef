import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex, Text } from '@backstage/ui';
import { Compute, NomadNode } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { formatNumber } from '../formatNumber';
import { Meter } from '../layout/Meter';

/** How much of a node's CPU or memory its allocations have reserved. */
export function NodeAllocation(props: {
  node: NomadNode;
  resource: keyof Compute;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { node, resource } = props;
  if (!node.allocated) {
    return <Text color="secondary">{t('unknown')}</Text>;
  }
  const amount = t(`nodes.${resource}Amount`, {
    allocated: formatNumber(node.allocated[resource]),
    capacity: formatNumber(node.capacity[resource]),
  });
  return (
    <Flex direction="column" gap="1">
      <Text variant="body-small">{amount}</Text>
      <Meter
        label={t(`nodes.${resource}`)}
        value={node.allocated[resource]}
        valueText={amount}
        max={node.capacity[resource]}
      />
    </Flex>
  );
}
