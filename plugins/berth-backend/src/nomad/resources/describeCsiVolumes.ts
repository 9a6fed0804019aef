import { NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { InventoryRecord } from '../../inventory/InventorySource';
import { RegionModel } from './RegionModel';

export function describeCsiVolumes(model: RegionModel): InventoryRecord[] {
  return model.state.csiVolumes.map(entry => {
    const { item, detail } = entry;
    const resource: NomadCsiVolume = {
      ...model.resource('nomad-csi-volume', item, entry),
      uiUrl: model.links.csiVolume(item.id, item.namespace),
      capacityBytes: detail?.capacityBytes,
      requestedBytes: detail?.requestedBytes,
      externalId: item.externalId,
      plugin: {
        id: item.pluginId,
        entityRef: model.refOf('nomad-csi-plugin', item.pluginId),
        provider: item.provider,
        controllersHealthy: item.controllersHealthy,
        nodesHealthy: item.nodesHealthy,
      },
      schedulable: item.schedulable,
      capabilities: detail?.capabilities ?? [],
      topologies: item.topologies,
      users: model.usage.ofCsiVolume(item, detail?.claims ?? []),
    };
    return {
      resource,
      dependsOn: [resource.plugin.entityRef],
      consumers: resource.users,
    };
  });
}
