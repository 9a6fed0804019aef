import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { RiHardDrive3Line } from '@remixicon/react';
import { berthTranslationRef } from '../../translation';
import { EmptyState } from '../layout/EmptyState';

/** What a portal shows in place of volumes until Berth is configured. */
export function NoClusters() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <EmptyState
      icon={<RiHardDrive3Line />}
      title={t('clusters.none')}
      hint={t('clusters.noneHint')}
    />
  );
}
