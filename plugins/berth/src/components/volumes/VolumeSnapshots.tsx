import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import {
  formatSize,
  VolumeSnapshot,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { formatTime } from '../formatTime';
import { DataTable } from '../layout/DataTable';
import { StatusLabel } from '../status/StatusLabel';

export function VolumeSnapshots({
  snapshots,
}: {
  snapshots: VolumeSnapshot[];
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <DataTable
      items={snapshots}
      idOf={({ id }) => id}
      columns={[
        { label: t('volume.id'), share: 2, render: ({ id }) => id },
        {
          label: t('snapshots.taken'),
          share: 2,
          render: ({ createdAt }) =>
            createdAt ? formatTime(createdAt) : t('unknown'),
        },
        {
          label: t('volume.size'),
          render: ({ sizeBytes }) =>
            sizeBytes ? formatSize(sizeBytes) : t('unknown'),
        },
        {
          label: t('volume.state'),
          render: ({ ready }) => (
            <StatusLabel status={ready ? 'ok' : 'info'}>
              {ready ? t('snapshots.ready') : t('snapshots.notReady')}
            </StatusLabel>
          ),
        },
      ]}
    />
  );
}
