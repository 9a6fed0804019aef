import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { formatSize, Volume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { DataTable } from '../layout/DataTable';
import { ClusterLink } from '../links/ClusterLink';
import { EntityLink } from '../links/EntityLink';
import { ResourceStatus } from '../status/ResourceStatus';

export function VolumeTable({ volumes }: { volumes: Volume[] }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const unknown = <Text color="secondary">{t('unknown')}</Text>;

  const name = (volume: Volume) => (
    <>
      <EntityLink entityRef={volume.entityRef} name={volume.name} />
      {/* Two CSI volumes may share a name; a job asks for one by its id. */}
      {volume.type === 'nomad-csi-volume' &&
        volume.id !== volume.name &&
        ` (${volume.id})`}
      <Text as="div" variant="body-small" color="secondary">
        {volume.type === 'nomad-csi-volume' && `${t('volume.csi')} · `}
        {volume.type === 'nomad-host-volume' &&
          `${t(`volume.${volume.provisioning}`)} · `}
        {volume.cluster}
      </Text>
    </>
  );
  const jobs = (volume: Volume) => {
    if (!('users' in volume)) {
      return undefined;
    }
    const urls = new Map(volume.users.map(user => [user.job, user.uiUrl]));
    return urls.size === 0 ? (
      <Text color="secondary">{t('storage.noJob')}</Text>
    ) : (
      [...urls].map(([job, url]) => (
        <div key={job}>
          <ClusterLink href={url}>{job}</ClusterLink>
        </div>
      ))
    );
  };
  const location = (volume: Volume) => {
    if (volume.type === 'nomad-csi-volume') {
      return (
        <EntityLink
          entityRef={volume.plugin.entityRef}
          name={volume.plugin.id}
        />
      );
    }
    return volume.type === 'nomad-host-volume' && volume.node ? (
      <ClusterLink href={volume.node.uiUrl}>{volume.node.name}</ClusterLink>
    ) : (
      unknown
    );
  };

  return (
    <DataTable
      items={volumes}
      idOf={volume => volume.entityRef}
      columns={[
        { label: t('volume.title'), share: 2, render: name },
        {
          label: t('storage.status'),
          share: 2,
          render: volume => <ResourceStatus resource={volume} />,
        },
        {
          label: t('volume.size'),
          render: ({ capacityBytes }) =>
            capacityBytes ? formatSize(capacityBytes) : unknown,
        },
        {
          label: t('volume.requested'),
          render: ({ requestedBytes }) =>
            requestedBytes && formatSize(requestedBytes),
        },
        { label: t('volume.usedBy'), share: 1.5, render: jobs },
        { label: t('storage.location'), share: 1.5, render: location },
      ]}
    />
  );
}
