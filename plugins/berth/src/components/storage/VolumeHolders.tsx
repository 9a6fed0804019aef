import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { Volume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { Lines } from '../layout/Lines';
import { ClusterLink } from '../links/ClusterLink';

const MOST_HOLDERS = 2;

/** The jobs or pods that use a volume, in the space of a table cell. */
export function VolumeHolders({ volume }: { volume: Volume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const isClaim = volume.type === 'kubernetes-volume-claim';
  const holders = isClaim
    ? volume.pods
    : volume.users.map(({ job, uiUrl }) => ({ name: job, uiUrl }));

  if (!holders?.length) {
    const none = isClaim ? t('storage.noPod') : t('storage.noJob');
    return <Text color="secondary">{holders ? none : t('unknown')}</Text>;
  }
  // Several groups of one job may ask for the volume.
  const urls = new Map(holders.map(({ name, uiUrl }) => [name, uiUrl]));
  return (
    <Lines items={[...urls]} limit={MOST_HOLDERS}>
      {([name, url]) => <ClusterLink href={url}>{name}</ClusterLink>}
    </Lines>
  );
}
