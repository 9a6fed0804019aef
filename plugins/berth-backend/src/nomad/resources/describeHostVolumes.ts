import { NomadHostVolume } from '@berth/backstage-plugin-berth-common';
import { hostVolumeRules } from '../../findings/nomad';
import { judge } from '../../findings/Rule';
import { InventoryRecord } from '../../inventory/InventorySource';
import { Node } from '../collections/nodes';
import { discloseUsers } from './discloseUsers';
import { RegionModel } from './RegionModel';

export function describeHostVolumes(model: RegionModel): InventoryRecord[] {
  const onNode = (
    volume: Omit<NomadHostVolume, 'node' | 'users'>,
    node: Node | undefined,
  ): InventoryRecord => {
    const users = model.usage.ofHostVolume(volume, node);
    // A job that names the volume and cannot reach its node is no user, but may be blocked for just that reason.
    const blockedGroups = model.blocked.among(
      model.usage.ofHostVolume(volume, undefined),
    );
    const resource = { ...volume, node: node && model.summarize(node), users };
    resource.findings = judge(hostVolumeRules, {
      volume: resource,
      region: model.state.region,
      knowsNodes: model.state.placementIsCurrent,
      blockedGroups,
      knowsAllUsers: model.knowsJobsOf(volume.namespace),
    });
    return {
      resource,
      dependsOn: node ? [model.refOf('nomad-node-pool', node.nodePool)] : [],
      consumers: users,
      seenBy:
        volume.namespace === undefined
          ? mayRead =>
              discloseUsers(resource, blockedGroups, namespace =>
                mayRead(
                  model.resource(
                    'nomad-host-volume',
                    { id: volume.id, namespace },
                    volume,
                  ),
                ),
              )
          : undefined,
    };
  };

  const dynamic = model.state.hostVolumes.map(entry => {
    const { id, name, namespace } = entry.item;
    const record = model.recordOf({ type: 'host', namespace, id: name }, id);
    return onNode(
      {
        ...model.resource('nomad-host-volume', entry.item, entry),
        ...(record && { owner: record.owner }),
        uiUrl: model.links.hostVolume(id, namespace),
        provisioning: 'dynamic',
        state: entry.item.state,
        capacityBytes: entry.item.capacityBytes,
        requestedBytes: entry.detail?.requestedBytes,
        capabilities: entry.detail?.capabilities,
      },
      model.nodesById.get(entry.item.nodeId),
    );
  });
  const fromClientConfig = model.state.nodes.flatMap(entry =>
    entry.item.staticVolumes.map(({ name, readOnly }) =>
      onNode(
        {
          ...model.resource(
            'nomad-host-volume',
            { id: name, qualifier: entry.item.id },
            entry,
          ),
          uiUrl: model.links.node(entry.item.id),
          provisioning: 'static',
          readOnly,
        },
        entry.item,
      ),
    ),
  );
  return [...dynamic, ...fromClientConfig];
}
