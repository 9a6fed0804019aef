import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { Volume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { ClusterLink } from '../links/ClusterLink';
import { EntityLink } from '../links/EntityLink';

/** The plugin, node, driver or storage class that a volume comes from. */
export function VolumeProvider({ volume }: { volume: Volume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const unknown = <Text color="secondary">{t('unknown')}</Text>;
  switch (volume.type) {
    case 'nomad-csi-volume':
      return (
        <EntityLink
          entityRef={volume.plugin.entityRef}
          name={volume.plugin.id}
        />
      );
    case 'nomad-host-volume':
      return volume.node ? (
        <ClusterLink href={volume.node.uiUrl}>{volume.node.name}</ClusterLink>
      ) : (
        unknown
      );
    case 'nomad-docker-volume':
      return <>{t('storage.driver', { name: volume.driver })}</>;
    default:
      return volume.storageClass ? (
        <>{t('storage.class', { name: volume.storageClass })}</>
      ) : (
        unknown
      );
  }
}
