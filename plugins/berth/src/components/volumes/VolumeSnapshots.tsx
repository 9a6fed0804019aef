import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import {
  formatSize,
  NomadCsiVolume,
  VolumeSnapshot,
} from '@berth/backstage-plugin-berth-common';
import {
  berthTranslationRef,
  TemplateButton,
} from '@berth/backstage-plugin-berth-react';
import {
  formatTime,
  StatusLabel,
  useTemplatePath,
} from '@berth/backstage-plugin-berth-react/alpha';
import { DataColumn, DataTable } from '../layout/DataTable';
import { Aside } from '../layout/text';

const GIB = 2 ** 30;
const RESTORE_TEMPLATE = 'nomad-volume';

export function VolumeSnapshots(props: {
  volume: NomadCsiVolume;
  mayRestore: boolean;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { volume } = props;
  const hasTemplate = useTemplatePath(RESTORE_TEMPLATE) !== undefined;
  const restore: DataColumn<VolumeSnapshot> = {
    label: t('snapshots.copy'),
    share: 1.5,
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
        {
          label: t('snapshots.name'),
          share: 2.4,
          render: ({ id, name }) => (
            <>
              {name ?? id}
              {name && <Aside>{id}</Aside>}
            </>
          ),
        },
        {
          label: t('snapshots.taken'),
          share: 2.2,
          render: ({ createdAt, sizeBytes, ready }) => (
            <>
              <div>{createdAt ? formatTime(createdAt) : t('unknown')}</div>
              <StatusLabel status={ready ? 'ok' : 'info'}>
                {[
                  ready ? t('snapshots.ready') : t('snapshots.notReady'),
                  sizeBytes && formatSize(sizeBytes),
                ]
                  .filter(Boolean)
                  .join(', ')}
              </StatusLabel>
            </>
          ),
        },
        ...(props.mayRestore && hasTemplate ? [restore] : []),
      ]}
    />
  );
}

/** The template that makes a new volume, large enough for the snapshot, beside its source. */
function restoreTemplateFor(snapshot: VolumeSnapshot, volume: NomadCsiVolume) {
  const { cluster, region, namespace, owner, plugin } = volume;
  // A volume never shrinks, so none of its snapshots is larger than it.
  const bytes = snapshot.sizeBytes ?? volume.capacityBytes;
  return {
    name: RESTORE_TEMPLATE,
    values: {
      cluster,
      region,
      namespace,
      owner,
      plugin: plugin.id,
      snapshotId: snapshot.id,
      size: bytes ? `${Math.ceil(bytes / GIB)}Gi` : undefined,
    },
  };
}
