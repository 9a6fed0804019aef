import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Text } from '@backstage/ui';
import {
  ServerInstance,
  ServerPort,
} from '@berth/backstage-plugin-berth-common';
import { berthTranslationRef } from '@berth/backstage-plugin-berth-react';
import { StatusLabel } from '@berth/backstage-plugin-berth-react/alpha';
import { DataTable } from '../layout/DataTable';
import { Section } from '../layout/Panel';
import { Aside } from '../layout/text';
import { ClusterLink } from '../links';

const STATUSES = {
  running: 'ok',
  starting: 'waiting',
  failing: 'critical',
} as const;

/** A server's pods or allocations. Unless they are `current`, none is shown as running. */
export function Instances(props: {
  of: 'pods' | 'allocations';
  instances?: ServerInstance[];
  current: boolean;
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { instances = [], current } = props;
  const state = (instance: ServerInstance) => (
    <>
      <StatusLabel status={current ? STATUSES[instance.state] : 'unknown'}>
        {t(`server.state.${instance.state}`)}
      </StatusLabel>
      {instance.message && <Aside>{instance.message}</Aside>}
    </>
  );
  return (
    <Section title={t(`server.${props.of}`)}>
      {instances.length === 0 ? (
        <Text color="secondary">{t('server.noInstances')}</Text>
      ) : (
        <DataTable
          items={instances}
          idOf={({ cluster, name }) => `${cluster} ${name}`}
          columns={[
            {
              label: t('server.name'),
              share: 2,
              render: ({ name, uiUrl }) => (
                <ClusterLink href={uiUrl}>{name}</ClusterLink>
              ),
            },
            {
              label: t('volume.node'),
              share: 1.4,
              render: ({ node, cluster }) =>
                [node, cluster].filter(Boolean).join(' · '),
            },
            { label: t('volume.state'), share: 3, render: state },
          ]}
        />
      )}
    </Section>
  );
}

export function formatPorts(ports: ServerPort[] = []): string {
  return ports
    .map(({ name, port }) => (name ? `${port} (${name})` : port))
    .join(', ');
}
