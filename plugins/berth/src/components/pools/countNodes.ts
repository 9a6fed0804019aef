import { AutoscalerPool } from '@berth/backstage-plugin-berth-common';

/** A pool's size as its estimate counts it. Nomad lists a removed server as down for a while. */
export function countNodes({ nodes }: AutoscalerPool): number | undefined {
  return nodes?.filter(({ status }) => status !== 'down').length;
}
