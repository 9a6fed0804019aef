import { NomadVolumeCreateInput } from '@berth/backstage-plugin-berth-common';
import {
  Capability,
  toCapabilities,
  WireCapabilities,
} from '../../sync/collections/toCapabilities';

type Topologies = Array<Record<string, string>>;

/** Everything that Berth sends to Nomad for a CSI volume, except its secrets. */
export interface VolumeSpec {
  id: string;
  namespace: string;
  /** The name in the storage system. Two volumes that are created with one name share a disk. */
  name: string;
  pluginId: string;
  externalId?: string;
  snapshotId?: string;
  cloneId?: string;
  minBytes?: number;
  maxBytes?: number;
  /** The size that a disk is known to have. Nomad does not ask the storage when it registers one. */
  capacityBytes?: number;
  capabilities: Capability[];
  fsType?: string;
  mountFlags: string[];
  requiredTopologies?: Topologies;
  preferredTopologies?: Topologies;
  parameters?: Record<string, string>;
  context?: Record<string, string>;
}

export interface HostVolumeSpec {
  name: string;
  namespace: string;
  pluginId: string;
  bytes: number;
  nodePool: string;
  datacenter?: string;
}

type Fields = Pick<
  NomadVolumeCreateInput,
  | 'namespace'
  | 'id'
  | 'plugin'
  | 'accessMode'
  | 'fsType'
  | 'mountFlags'
  | 'topology'
>;

/** The spec that the fields of a form describe. Requests are hashed as JSON, so keep the order of the keys. */
export function specOfFields({
  namespace,
  id,
  plugin,
  accessMode,
  fsType,
  mountFlags = [],
  topology = {},
}: Fields): VolumeSpec {
  return {
    id,
    namespace,
    name: id,
    pluginId: plugin,
    capabilities: [
      {
        accessMode: accessMode ?? 'single-node-writer',
        attachmentMode: 'file-system',
      },
    ],
    fsType,
    mountFlags,
    requiredTopologies:
      Object.keys(topology).length > 0
        ? [Object.fromEntries(Object.entries(topology).sort())]
        : undefined,
  };
}

type WireTopologies = Array<{ Segments: Record<string, string> }> | null;

export interface WireVolume {
  ID: string;
  Namespace: string;
  Name: string;
  PluginID: string;
  ExternalID?: string;
  SnapshotID?: string;
  CloneID?: string;
  Capacity?: number;
  RequestedCapacityMin?: number;
  RequestedCapacityMax?: number;
  RequestedCapabilities: WireCapabilities;
  MountOptions: { FSType?: string; MountFlags?: string[] | null } | null;
  RequestedTopologies?: {
    Required?: WireTopologies;
    Preferred?: WireTopologies;
  } | null;
  Parameters?: Record<string, string> | null;
  Context?: Record<string, string> | null;
  Secrets?: Record<string, string>;
}

export function toWireVolume(
  spec: VolumeSpec,
  secrets: Record<string, string> | undefined,
): WireVolume {
  const [Required, Preferred] = [
    spec.requiredTopologies,
    spec.preferredTopologies,
  ].map(list => list?.map(Segments => ({ Segments })));
  return {
    ID: spec.id,
    Namespace: spec.namespace,
    Name: spec.name,
    PluginID: spec.pluginId,
    ExternalID: spec.externalId,
    SnapshotID: spec.snapshotId,
    CloneID: spec.cloneId,
    Capacity: spec.capacityBytes,
    RequestedCapacityMin: spec.minBytes,
    RequestedCapacityMax: spec.maxBytes,
    RequestedCapabilities: spec.capabilities.map(
      ({ accessMode, attachmentMode }) => ({
        AccessMode: accessMode,
        AttachmentMode: attachmentMode,
      }),
    ),
    // Without this object Nomad refuses to update a volume in use, even one that has no options.
    MountOptions: {
      FSType: spec.fsType,
      MountFlags: spec.mountFlags.length > 0 ? spec.mountFlags : undefined,
    },
    RequestedTopologies: (Required || Preferred) && { Required, Preferred },
    Parameters: spec.parameters,
    Context: spec.context,
    Secrets: secrets,
  };
}

/** The part of a spec that Nomad gives back. Its mount flags would be the word "[REDACTED]". */
export function fromWireVolume(
  wire: WireVolume,
): Omit<VolumeSpec, 'mountFlags'> {
  const segmentsOf = (list: WireTopologies | undefined) =>
    list?.map(({ Segments }) => Segments);
  return {
    id: wire.ID,
    namespace: wire.Namespace,
    name: wire.Name,
    pluginId: wire.PluginID,
    externalId: wire.ExternalID,
    snapshotId: wire.SnapshotID || undefined,
    cloneId: wire.CloneID || undefined,
    minBytes: wire.RequestedCapacityMin || undefined,
    maxBytes: wire.RequestedCapacityMax || undefined,
    capabilities: toCapabilities(wire.RequestedCapabilities),
    fsType: wire.MountOptions?.FSType || undefined,
    requiredTopologies: segmentsOf(wire.RequestedTopologies?.Required),
    preferredTopologies: segmentsOf(wire.RequestedTopologies?.Preferred),
    parameters: wire.Parameters ?? undefined,
    context: wire.Context ?? undefined,
  };
}
