import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import { WorkloadVolume } from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '@berth/backstage-plugin-berth-react';
import { StatusLabel } from '@berth/backstage-plugin-berth-react/alpha';
import { DataTable } from '../layout/DataTable';
import { Aside } from '../layout/text';
import { RelatedResourceLink } from '../resources/ResourceLink';
import { SizeCell } from '../storage/volumeCells';

function statusOf({ phase, unknown }: WorkloadVolume) {
  if (unknown) {
    return 'unknown';
  }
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
      idOf={({ cluster, name, mountPath }) => `${cluster} ${name} ${mountPath}`}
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
          render: volume => (
            <StatusLabel status={statusOf(volume)}>
              {volume.phase ??
                t(
                  volume.unknown ? 'workload.unknownClaim' : 'workload.noClaim',
                )}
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

/** The name of a workload's claim, which is a link once the claim exists. */
export function ClaimName({ volume }: { volume: WorkloadVolume }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { entityRef, claimName, cluster } = volume;
  return (
    <>
      {entityRef ? (
        <RelatedResourceLink entityRef={entityRef} name={claimName} />
      ) : (
        claimName
      )}
      {cluster && <Aside>{t('workload.onCluster', { cluster })}</Aside>}
    </>
  );
}
