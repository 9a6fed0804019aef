import { Capability } from '../collections/toCapabilities';

type Topologies = Array<Record<string, string>>;

/** All that Nomad is told of a CSI volume, less its secrets. */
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
