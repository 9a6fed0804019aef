import { NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { csiVolumeRules } from '../../findings/nomad';
import { judge } from '../../findings/Rule';
import { groupBy } from '../../inventory/groupBy';
import { InventoryRecord } from '../../inventory/InventorySource';
import { CsiVolume } from '../collections/csiVolumes';
import { RegionModel } from './RegionModel';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export function describeCsiVolumes(model: RegionModel): InventoryRecord[] {
  const { csiVolumes, storage, lingeringAllocations } = model.state;
  const byDisk = groupBy(
    csiVolumes.map(({ item }) => item),
    volume => (volume.externalId ? diskOf(volume) : []),
  );

  return csiVolumes.map(entry => {
    const { item, detail } = entry;
    const claims = detail?.claims ?? [];
    const plugin = model.plugins.get(item.pluginId);
    const listing = storage.get(item.pluginId);
    const volume: NomadCsiVolume = {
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
        uiUrl: model.links.plugin(item.pluginId),
      },
      schedulable: item.schedulable,
      capabilities: detail?.capabilities ?? [],
      topologies: item.topologies,
      placement: plugin?.placementOf(item.topologies),
      snapshots:
        listing?.snapshots && (listing.snapshots.get(item.externalId) ?? []),
      users: model.usage.ofCsiVolume(
        item,
        claims.map(({ allocationId }) => allocationId),
      ),
    };
    volume.findings = judge(csiVolumeRules, {
      volume,
      region: model.state.region,
      plugin: {
        ...volume.plugin,
        forgotten: !plugin,
        controllerRequired: item.controllerRequired,
        controllers: plugin?.controllers ?? [],
      },
      advertised: plugin?.advertised ?? [],
      aliases: (byDisk.get(diskOf(item)) ?? []).filter(other => other !== item),
      missingInStorage: listing?.missing?.has(item.externalId) ?? false,
      stuckClaims: claims.filter(({ allocationId }) =>
        lingeringAllocations.has(allocationId),
      ),
      blockedGroups: model.blocked.among(volume.users),
      knowsAllUsers:
        detail !== undefined &&
        claims.length === 0 &&
        model.knowsJobsOf(item.namespace),
    });
    return {
      resource: volume,
      dependsOn: [volume.plugin.entityRef],
      consumers: volume.users,
    };
  });
}

// A UUID is one disk under any plugin. An id like `data` may be another disk in each storage.
function diskOf({ pluginId, externalId }: CsiVolume): string {
  return UUID.test(externalId)
    ? externalId.toLowerCase()
    : JSON.stringify([pluginId, externalId]);
}
