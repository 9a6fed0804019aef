import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Server } from '@berth/backstage-plugin-berth-common';
import {
  berthTranslationRef,
  ResourceCard,
  Verdict,
} from '@berth/backstage-plugin-berth-react';
import { ActionButtons } from '../ActionButtons';
import { DataTable } from '../layout/DataTable';
import { Facts } from '../layout/Facts';
import { Section } from '../layout/Panel';
import { RelatedResourceLink } from '../resources/ResourceLink';
import { SizeCell } from '../storage/volumeCells';
import { formatPorts, Instances } from './Instances';

export function ServerCard() {
  const { t } = useTranslationRef(berthTranslationRef);
  return (
    <ResourceCard title={t('server.title')} list="listServers">
      {(server, current) => (
        <>
          <Verdict resource={server} current={current} />
          <ActionButtons resource={server} />
          <Instances
            of={server.type === 'nomad-service' ? 'allocations' : 'pods'}
            instances={server.instances}
            current={current}
          />
          <Section title={t('storage.volumes')}>
            <DataTable
              items={server.volumes}
              idOf={({ name, mountPath }) => `${name} ${mountPath}`}
              columns={[
                {
                  label: t('volume.title'),
                  share: 2,
                  render: volume => <ServerVolumeName volume={volume} />,
                },
                {
                  label: t('workload.mountPath'),
                  share: 2,
                  render: ({ mountPath }) => mountPath,
                },
                {
                  label: t('volume.size'),
                  share: 1.4,
                  render: volume => <SizeCell volume={volume} />,
                },
              ]}
            />
          </Section>
          <Section title={t('volume.details')}>
            <Facts
              facts={[
                { label: t('volume.namespace'), value: server.namespace },
                { label: t('workload.image'), value: server.image },
                { label: t('server.ports'), value: formatPorts(server.ports) },
                { label: t('claim.declaredBy'), value: server.declaredBy },
              ]}
            />
          </Section>
        </>
      )}
    </ResourceCard>
  );
}

export function ServerVolumeName({
  volume,
}: {
  volume: Server['volumes'][number];
}) {
  const { entityRef, name } = volume;
  return entityRef ? (
    <RelatedResourceLink entityRef={entityRef} name={name} />
  ) : (
    <>{name}</>
  );
}
