import { CollectionSpec, Listed, namespaceGuard } from '../sync/CollectionSpec';

interface Stub {
  ID: string;
  Namespace: string;
  Name: string;
  ExternalID: string;
  PluginID: string;
  Provider: string;
  Topologies: Array<{ Segments: Record<string, string> | null } | null> | null;
  Schedulable: boolean;
  ControllersHealthy: number;
  NodesHealthy: number;
  CreateIndex: number;
  ModifyIndex: number;
}

interface Wire {
  Capacity: number;
  RequestedCapacityMin: number;
  RequestedCapabilities: Array<{
    AccessMode: string;
    AttachmentMode: string;
  }> | null;
  ReadAllocs: Record<string, unknown> | null;
  WriteAllocs: Record<string, unknown> | null;
}

/** What the list tells. Health changes here without a new version. */
export interface CsiVolume extends Listed {
  namespace: string;
  name: string;
  externalId: string;
  pluginId: string;
  provider?: string;
  topologies: Array<Record<string, string>>;
  schedulable: boolean;
  controllersHealthy: number;
  nodesHealthy: number;
}

export interface CsiVolumeDetail {
  capacityBytes?: number;
  requestedBytes?: number;
  capabilities: Array<{ accessMode: string; attachmentMode: string }>;
  /** The ids of the allocations that hold a claim. */
  claims: string[];
}

export const csiVolumes: CollectionSpec<CsiVolume, CsiVolumeDetail> = {
  label: 'CSI volumes',
  right: 'csi-list-volume',
  list: { path: '/v1/volumes', query: { type: 'csi', namespace: '*' } },
  detailPath: '/v1/volume/csi',
  isAddressable: id => !/\/|^\.\.?$/.test(id),
  guard: namespaceGuard('csi-read-volume', '/v1/volume/csi'),
  toItem: (stub: Stub) => ({
    id: stub.ID,
    namespace: stub.Namespace,
    version: `${stub.CreateIndex}.${stub.ModifyIndex}`,
    name: stub.Name || stub.ID,
    externalId: stub.ExternalID,
    pluginId: stub.PluginID,
    provider: stub.Provider || undefined,
    // A created volume's list of topologies starts with null.
    topologies: (stub.Topologies ?? []).flatMap(topology =>
      topology?.Segments ? [topology.Segments] : [],
    ),
    schedulable: stub.Schedulable,
    controllersHealthy: stub.ControllersHealthy,
    nodesHealthy: stub.NodesHealthy,
  }),
  toDetail: (wire: Wire) => ({
    // A registered volume has capacity 0 until it is expanded.
    capacityBytes: wire.Capacity || undefined,
    requestedBytes: wire.RequestedCapacityMin || undefined,
    capabilities: (wire.RequestedCapabilities ?? []).map(capability => ({
      accessMode: capability.AccessMode,
      attachmentMode: capability.AttachmentMode,
    })),
    claims: Object.keys({ ...wire.ReadAllocs, ...wire.WriteAllocs }),
  }),
};
