import { NomadCsiVolume } from '@berth/backstage-plugin-berth-common';
import { csiVolumeRules } from '../../findings/nomad';
import { judge } from '../../findings/Rule';
import { groupBy } from '../../inventory/groupBy';
import { InventoryRecord } from '../../inventory/InventorySource';
import { CsiVolume } from '../collections/csiVolumes';
import { diskOf } from '../diskOf';
import { RegionModel } from './RegionModel';

export function describeCsiVolumes(model: RegionModel): InventoryRecord[] {
  const { csiVolumes, storage, lingeringAllocations } = model.state;
  const byDisk = groupBy(
    csiVolumes.map(({ item }) => item),
    volume => (volume.externalId ? diskOf(model.place, volume) : []),
  );
  const plugins = new Map<string, ReturnType<typeof describePlugin>>();
  const pluginOf = (item: CsiVolume) => {
    const key = `${item.controllersHealthy} ${item.nodesHealthy} ${item.pluginId}`;
    const described = plugins.get(key) ?? describePlugin(item, model);
    plugins.set(key, described);
    return described;
  };

  return csiVolumes.map(entry => {
    const { item, detail } = entry;
    const claims = detail?.claims ?? [];
    const plugin = model.plugins.get(item.pluginId);
    const listing = storage.get(item.pluginId);
    const disk = diskOf(model.place, item);
    const record = model.recordOf(
      { type: 'csi', namespace: item.namespace, id: item.id },
      disk,
    );
    const resource = model.resource('nomad-csi-volume', item, entry);
    const { shown, facts } = pluginOf(item);
    const volume: NomadCsiVolume = Object.assign(resource, {
      owner: record?.owner ?? resource.owner,
      name: record?.created ? item.id : resource.name,
      uiUrl: model.links.csiVolume(item.id, item.namespace),
      capacityBytes: detail?.capacityBytes,
      requestedBytes: detail?.requestedBytes,
      externalId: item.externalId,
      plugin: shown,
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
    });
    volume.findings = judge(csiVolumeRules, {
      volume,
      region: model.state.region,
      plugin: facts,
      advertised: plugin?.advertised ?? [],
      aliases: (byDisk.get(disk) ?? []).filter(other => other !== item),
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
      unjudged: [
        ...(listing?.missing ? [] : ['missing-in-backend']),
        ...(plugin?.advertised.length ? [] : ['topology-unsatisfiable']),
      ],
    };
  });
}

/** The plugin as a volume's stub tells of it, which thousands of volumes have in common. */
function describePlugin(item: CsiVolume, model: RegionModel) {
  const view = model.plugins.get(item.pluginId);
  const shown = {
    id: item.pluginId,
    entityRef: model.refOf('nomad-csi-plugin', item.pluginId),
    provider: item.provider,
    controllersHealthy: item.controllersHealthy,
    nodesHealthy: item.nodesHealthy,
    uiUrl: model.links.plugin(item.pluginId),
  };
  const facts = {
    ...shown,
    forgotten: !view,
    controllerRequired: item.controllerRequired,
    controllers: view?.controllers ?? [],
  };
  return { shown, facts };
}
