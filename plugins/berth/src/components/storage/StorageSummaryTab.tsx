import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { Flex } from '@backstage/ui';
import { RequestState } from '@berth/backstage-plugin-berth-react';
import { ClusterNotice } from '@berth/backstage-plugin-berth-react/alpha';
import { ServerList } from '../servers/ServerList';
import { KeptDisks } from './KeptDisks';
import { MissingVolumes } from './MissingVolumes';
import { StorageTotals } from './StorageTotals';
import { useStorageOverview } from './useStorageOverview';
import { VolumeBrowser } from './VolumeBrowser';

/** What the current group owns, or what the current system's components use. */
export function StorageSummaryTab() {
  const entityRef = stringifyEntityRef(useEntity().entity);
  const overview = useStorageOverview(entityRef);

  return (
    <Flex direction="column" gap="4">
      <RequestState request={overview}>
        {({ summary, clusters }) => (
          <>
            {clusters.map(cluster => (
              <ClusterNotice key={cluster.name} cluster={cluster} />
            ))}
            {summary.count > 0 && (
              <StorageTotals summary={summary} entityRef={entityRef} />
            )}
            <MissingVolumes entityRef={entityRef} />
            <VolumeBrowser
              entityRef={entityRef}
              owners={summary.byOwner.map(({ owner }) => owner)}
              clusters={clusters}
            />
            <ServerList entityRef={entityRef} />
            <KeptDisks entityRef={entityRef} />
          </>
        )}
      </RequestState>
    </Flex>
  );
}
