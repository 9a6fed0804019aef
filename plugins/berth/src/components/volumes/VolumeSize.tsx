import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex } from '@backstage/ui';
import {
  describeSize,
  formatSize,
  Volume,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '@berth/backstage-plugin-berth-react';
import { formatNumber } from '../format';
import { Figures } from '../layout/Facts';
import { Meter } from '../layout/Meter';

/** The actual size beside the requested one, and how full the volume is if that is known. */
export function VolumeSize({ volume }: { volume: Volume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { capacityBytes, requestedBytes } = volume;
  const usage =
    volume.type === 'kubernetes-volume-claim' ? volume.usage : undefined;

  const figures = [
    {
      label: t('volume.size') as string,
      value: capacityBytes && describeSize(capacityBytes),
    },
  ];
  if (requestedBytes) {
    figures.push({
      label: t('volume.requested'),
      value: describeSize(requestedBytes),
    });
  }
  if (!usage?.totalBytes) {
    return <Figures figures={figures} />;
  }

  const used = t('claim.usedAmount', {
    size: formatSize(usage.usedBytes),
    // Rounded down as in the findings, so that 100% means full.
    percent: formatNumber(
      Math.floor((100 * usage.usedBytes) / usage.totalBytes),
    ),
  });
  return (
    <Flex direction="column" gap="3">
      <Figures
        figures={[...figures, { label: t('claim.used'), value: used }]}
      />
      <Meter
        label={t('claim.used')}
        value={usage.usedBytes}
        valueText={used}
        max={usage.totalBytes}
      />
    </Flex>
  );
}
