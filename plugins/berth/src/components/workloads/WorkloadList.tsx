import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { useEntityResources } from '../../data/useEntityResources';
import { berthTranslationRef } from '../../translation';
import { Aside } from '../layout/Aside';
import { DataTable } from '../layout/DataTable';
import { Lines } from '../layout/Lines';
import { OptionalPanel } from '../layout/OptionalPanel';
import { EntityLink } from '../links/EntityLink';
import { ResourceStatus } from '../status/ResourceStatus';
import { StatusLabel } from '../status/StatusLabel';
import { chainStatuses } from './chainStatuses';
import { ClaimName } from './ClaimName';

const MOST_CLAIMS = 3;

/** The current component's TAP workloads. */
export function WorkloadList() {
  const { t } = useTranslationRef(berthTranslationRef);
  const request = useEntityResources('listWorkloads');

  const name = (workload: TapWorkload) => (
    <>
      <EntityLink entityRef={workload.entityRef} name={workload.name} />
      <Aside>{`${workload.namespace} · ${workload.cluster}`}</Aside>
    </>
  );
  const status = (workload: TapWorkload) =>
    workload.stale || workload.findings.length > 0 ? (
      <ResourceStatus resource={workload} />
    ) : (
      <StatusLabel status={chainStatuses[workload.state]}>
        {t(`workload.${workload.state}`)}
      </StatusLabel>
    );
  const claims = ({ volumes }: TapWorkload) => (
    <Lines items={volumes} limit={MOST_CLAIMS}>
      {volume => <ClaimName volume={volume} />}
    </Lines>
  );

  return (
    <OptionalPanel title={t('workload.listTitle')} request={request}>
      {workloads => (
        <DataTable
          items={workloads}
          idOf={workload => workload.entityRef}
          columns={[
            { label: t('workload.title'), share: 2, render: name },
            { label: t('storage.status'), share: 5.15, render: status },
            { label: t('storage.volumes'), share: 2.65, render: claims },
          ]}
        />
      )}
    </OptionalPanel>
  );
}
