import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import { VolumeAction } from '@berth/backstage-plugin-berth-common';
import { berthApiRef } from '../berthApiRef';
import { usePolling } from './usePolling';

/** What the viewer may do with the current entity's volume. Nothing, until the backend says otherwise. */
export function useVolumeActions(): VolumeAction[] {
  const api = useApi(berthApiRef);
  const entityRef = stringifyEntityRef(useEntity().entity);
  const { data } = usePolling(['volumeActions', entityRef], signal =>
    api.listVolumeActions({ entityRef }, { signal }),
  );
  return data?.items ?? [];
}
