import { CollectionSpec, Listed } from '../CollectionSpec';

interface Stub {
  ID: string;
  Provider: string;
  ControllerRequired: boolean;
  ControllersHealthy: number;
  NodesHealthy: number;
  ModifyIndex: number;
}

interface WireInstance {
  AllocID: string;
  Healthy: boolean;
  ControllerInfo?: {
    SupportsCreateDelete: boolean;
    SupportsExpand: boolean;
    SupportsCreateDeleteSnapshot: boolean;
    SupportsListVolumes: boolean;
    SupportsListVolumesAttachedNodes: boolean;
    SupportsListSnapshots: boolean;
  } | null;
  NodeInfo?: {
    AccessibleTopology: { Segments: Record<string, string> | null } | null;
  } | null;
}

interface Wire {
  Controllers: Record<string, WireInstance> | null;
  Nodes: Record<string, WireInstance> | null;
}

export interface CsiPlugin extends Listed {
  provider?: string;
  controllerRequired: boolean;
  controllersHealthy: number;
  nodesHealthy: number;
}

export interface CsiPluginDetail {
  controllers: Array<{ nodeId: string; allocationId: string }>;
  /** A node that has not said where it is has no `segments`. */
  nodes: Array<{
    nodeId: string;
    healthy: boolean;
    segments?: Record<string, string>;
  }>;
  creates: boolean;
  expands: boolean;
  takesSnapshots: boolean;
  listsVolumes: boolean;
  /** Whether its list of disks says which are attached to a server. */
  listsAttachments: boolean;
  listsSnapshots: boolean;
}

export const csiPlugins: CollectionSpec<CsiPlugin, CsiPluginDetail> = {
  label: 'CSI plugins',
  right: 'plugin:read',
  list: { path: '/v1/plugins', query: { type: 'csi' } },
  detailPath: '/v1/plugin/csi',
  isAddressable: id => !/\/|^\.\.?$/.test(id),
  toItem: (stub: Stub) => ({
    id: stub.ID,
    version: `${stub.ModifyIndex}.${stub.ControllersHealthy}.${stub.NodesHealthy}`,
    provider: stub.Provider || undefined,
    controllerRequired: stub.ControllerRequired,
    controllersHealthy: stub.ControllersHealthy,
    nodesHealthy: stub.NodesHealthy,
  }),
  toDetail: (wire: Wire) => {
    const controllers = Object.entries(wire.Controllers ?? {});
    const abilities = controllers.map(
      ([, controller]) => controller.ControllerInfo,
    );
    return {
      controllers: controllers.map(([nodeId, { AllocID }]) => ({
        nodeId,
        allocationId: AllocID,
      })),
      nodes: Object.entries(wire.Nodes ?? {}).map(
        ([nodeId, { Healthy, NodeInfo }]) => ({
          nodeId,
          healthy: Healthy,
          segments: NodeInfo
            ? (NodeInfo.AccessibleTopology?.Segments ?? {})
            : undefined,
        }),
      ),
      creates: abilities.some(info => info?.SupportsCreateDelete),
      expands: abilities.some(info => info?.SupportsExpand),
      takesSnapshots: abilities.some(
        info => info?.SupportsCreateDeleteSnapshot,
      ),
      listsVolumes: abilities.some(info => info?.SupportsListVolumes),
      listsAttachments: abilities.some(
        info => info?.SupportsListVolumesAttachedNodes,
      ),
      listsSnapshots: abilities.some(info => info?.SupportsListSnapshots),
    };
  },
};
