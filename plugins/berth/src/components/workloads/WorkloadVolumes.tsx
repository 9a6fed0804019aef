import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { WorkloadVolume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '../../translation';
import { DataTable } from '../layout/DataTable';
import { StatusLabel } from '../status/StatusLabel';
import { SizeCell } from '../storage/SizeCell';
import { ClaimName } from './ClaimName';

function statusOf(phase?: string) {
  if (phase === 'Bound') {
    return 'ok';
  }
  return phase === 'Lost' ? 'critical' : 'waiting';
}

export function WorkloadVolumes({ volumes }: { volumes: WorkloadVolume[] }) {
  const { t } = useTranslationRef(berthTranslationRef);
  if (volumes.length === 0) {
    return <Text color="secondary">{t('workload.noVolumes')}</Text>;
  }
  return (
    <DataTable
      items={volumes}
      idOf={({ name, mountPath }) => `${name} ${mountPath}`}
      columns={[
        {
          label: t('workload.claim'),
          share: 2.1,
          render: volume => <ClaimName volume={volume} />,
        },
        {
          label: t('workload.mountPath'),
          share: 1.6,
          render: ({ mountPath }) => mountPath,
        },
        {
          label: t('volume.state'),
          share: 1.7,
          render: ({ phase }) => (
            <StatusLabel status={statusOf(phase)}>
              {phase ?? t('workload.noClaim')}
            </StatusLabel>
          ),
        },
        {
          label: t('volume.size'),
          share: 1.4,
          render: volume => <SizeCell volume={volume} />,
        },
      ]}
    />
  );
}
