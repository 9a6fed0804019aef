import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Volume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { formatOwner } from '../formatOwner';
import { Aside } from '../layout/Aside';
import { DataTable } from '../layout/DataTable';
import { EntityLink } from '../links/EntityLink';
import { ResourceStatus } from '../status/ResourceStatus';
import { SizeCell } from './SizeCell';
import { VolumeHolders } from './VolumeHolders';
import { VolumeName } from './VolumeName';
import { VolumeProvider } from './VolumeProvider';

export function VolumeTable(props: {
  volumes: Volume[];
  lastColumn: 'owner' | 'provider';
}) {
  const { t } = useTranslationRef(berthTranslationRef);

  const name = (volume: Volume) => (
    <>
      <VolumeName volume={volume} />
      <Aside>{`${t(`type.${volume.type}`)} · ${volume.cluster}`}</Aside>
    </>
  );
  const last = (volume: Volume) =>
    props.lastColumn === 'owner' ? (
      <EntityLink entityRef={volume.owner} name={formatOwner(volume.owner)} />
    ) : (
      <VolumeProvider volume={volume} />
    );

  return (
    <DataTable
      items={props.volumes}
      idOf={volume => volume.entityRef}
      columns={[
        { label: t('volume.title'), share: 2, render: name },
        {
          label: t('storage.status'),
          share: 3.9,
          render: volume => <ResourceStatus resource={volume} />,
        },
        {
          label: t('volume.size'),
          share: 1.25,
          render: volume => <SizeCell volume={volume} />,
        },
        {
          label: t('volume.usedBy'),
          share: 1.5,
          render: volume => <VolumeHolders volume={volume} />,
        },
        { label: t(`storage.${props.lastColumn}`), share: 1.15, render: last },
      ]}
    />
  );
}
