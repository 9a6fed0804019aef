import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import {
  formatSize,
  NomadCsiVolume,
  VolumeSnapshot,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { formatTime } from '../formatTime';
import { DataColumn, DataTable } from '../layout/DataTable';
import { TemplateButton } from '../links/TemplateButton';
import { StatusLabel } from '../status/StatusLabel';
import { restoreTemplateFor } from './actions/restoreTemplateFor';

export function VolumeSnapshots(props: {
  volume: NomadCsiVolume;
  mayRestore: boolean;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { volume } = props;
  const restore: DataColumn<VolumeSnapshot> = {
    label: t('snapshots.copy'),
    share: 1.4,
    render: snapshot =>
      snapshot.ready && (
        <TemplateButton {...restoreTemplateFor(snapshot, volume)}>
          {t('action.restore')}
        </TemplateButton>
      ),
  };

  return (
    <DataTable
      items={volume.snapshots ?? []}
      idOf={({ id }) => id}
      columns={[
        { label: t('volume.id'), share: 2.1, render: ({ id }) => id },
        {
          label: t('snapshots.taken'),
          share: 1.5,
          render: ({ createdAt }) =>
            createdAt ? formatTime(createdAt) : t('unknown'),
        },
        {
          label: t('volume.size'),
          share: 0.9,
          render: ({ sizeBytes }) =>
            sizeBytes ? formatSize(sizeBytes) : t('unknown'),
        },
        {
          label: t('volume.state'),
          share: 1.15,
          render: ({ ready }) => (
            <StatusLabel status={ready ? 'ok' : 'info'}>
              {ready ? t('snapshots.ready') : t('snapshots.notReady')}
            </StatusLabel>
          ),
        },
        ...(props.mayRestore ? [restore] : []),
      ]}
    />
  );
}
