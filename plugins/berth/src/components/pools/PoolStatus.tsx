import { Flex } from '@backstage/ui';
import { AutoscalerPool } from '@berth/backstage-plugin-berth-common';
import { ResourceStatus } from '../status/ResourceStatus';
import { StatusLabel } from '../status/StatusLabel';

/** A pool's next move and its worst finding, in the space of a table cell. */
export function PoolStatus({ pool }: { pool: AutoscalerPool }) {
  const { direction, reason } = pool.estimate;
  return (
    <Flex direction="column" gap="1">
      <StatusLabel status={direction}>{reason}</StatusLabel>
      {(pool.stale || pool.findings.length > 0) && (
        <ResourceStatus resource={pool} />
      )}
    </Flex>
  );
}
