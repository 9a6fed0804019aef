import { useApi } from '@backstage/core-plugin-api';
import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Server } from '@berth/backstage-plugin-berth-common';
import {
  berthApiRef,
  berthTranslationRef,
} from '@berth/backstage-plugin-berth-react';
import { DataTable } from '../layout/DataTable';
import { OptionalPanel } from '../layout/Panel';
import { Aside, Lines } from '../layout/text';
import { ResourceLink } from '../resources/ResourceLink';
import { ResourceStatus } from '../resources/ResourceStatus';
import { Pager, usePage } from '../storage/Pager';
import { useUrlFilter } from '../storage/useUrlFilter';
import { ServerVolumeName } from './ServerCard';

const PAGE_SIZE = 10;
const MOST_VOLUMES = 3;

/** The servers of an entity, or all. The search, owner and cluster in the address narrow them too. */
export function ServerList({ entityRef }: { entityRef?: string }) {
  const { t } = useTranslationRef(berthTranslationRef);
  const api = useApi(berthApiRef);
  const { search, owner, cluster } = useUrlFilter().filter;
  const page = usePage(
    'serverPage',
    { search, owner, cluster, entityRef, limit: PAGE_SIZE },
    (query, signal) => api.listServers(query, { signal }),
  );

  const name = (server: Server) => (
    <>
      <ResourceLink resource={server} />
      <Aside>{`${server.namespace} · ${server.cluster}`}</Aside>
    </>
  );
  const volumes = (server: Server) => (
    <Lines items={server.volumes} limit={MOST_VOLUMES}>
      {volume => <ServerVolumeName volume={volume} />}
    </Lines>
  );
  return (
    <OptionalPanel title={t('server.listTitle')} request={page.request}>
      {servers => (
        <>
          <DataTable
            items={servers}
            idOf={server => server.entityRef}
            columns={[
              { label: t('server.title'), share: 2, render: name },
              {
                label: t('storage.status'),
                share: 5.15,
                render: server => <ResourceStatus resource={server} />,
              },
              { label: t('storage.volumes'), share: 2.65, render: volumes },
            ]}
          />
          <Pager page={page} />
        </>
      )}
    </OptionalPanel>
  );
}
