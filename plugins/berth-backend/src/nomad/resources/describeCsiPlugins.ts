import { InventoryRecord } from '../../inventory/InventorySource';
import { RegionModel } from './RegionModel';

export function describeCsiPlugins(model: RegionModel): InventoryRecord[] {
  return model.state.csiPlugins.map(entry => {
    const {
      id,
      provider,
      controllerRequired,
      controllersHealthy,
      nodesHealthy,
    } = entry.item;
    return {
      resource: {
        ...model.resource('nomad-csi-plugin', entry.item, entry),
        uiUrl: model.links.plugin(id),
        provider,
        controllerRequired,
        controllersHealthy,
        nodesHealthy,
      },
      dependsOn: [],
      consumers: [],
    };
  });
}
