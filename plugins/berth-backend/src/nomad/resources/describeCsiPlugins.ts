import { csiPluginRules } from '../../findings/nomad';
import { judge } from '../../findings/Rule';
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
    const plugin = {
      ...entry.item,
      controllers: model.plugins.get(id)?.controllers ?? [],
    };
    return {
      resource: {
        ...model.resource('nomad-csi-plugin', entry.item, entry),
        findings: judge(csiPluginRules, { plugin, region: model.state.region }),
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
