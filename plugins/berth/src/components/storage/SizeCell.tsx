import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { formatSize } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Aside } from '../layout/Aside';

/** A volume's size, and the requested one where that differs. */
export function SizeCell(props: {
  volume: { capacityBytes?: number; requestedBytes?: number };
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { capacityBytes, requestedBytes } = props.volume;
  return (
    <>
      {capacityBytes ? (
        formatSize(capacityBytes)
      ) : (
        <Text color="secondary">{t('unknown')}</Text>
      )}
      {!!requestedBytes && requestedBytes !== capacityBytes && (
        <Aside>
          {t('storage.requested', { size: formatSize(requestedBytes) })}
        </Aside>
      )}
    </>
  );
}
