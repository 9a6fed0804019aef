import { InventoryRecord } from '../../inventory/InventorySource';
import { describeCsiPlugins } from './describeCsiPlugins';
import { describeCsiVolumes } from './describeCsiVolumes';
import { describeDockerVolumes } from './describeDockerVolumes';
import { describeHostVolumes } from './describeHostVolumes';
import { describeNodePools } from './describeNodePools';
import { RegionModel } from './RegionModel';

const describers = [
  describeCsiVolumes,
  describeHostVolumes,
  describeDockerVolumes,
  describeCsiPlugins,
  describeNodePools,
];

export function describeRegion(model: RegionModel): InventoryRecord[] {
  return describers.flatMap(describe => describe(model));
}
