import { NomadNodeSummary } from './NomadNode';
import { Resource } from './Resource';

/**
 * A task group that asks for a volume, or whose allocations hold it.
 *
 * @public
 */
export interface NomadVolumeUser {
  namespace: string;
  job: string;
  group: string;
  uiUrl?: string;
  /** Empty when the job only refers to the volume. */
  allocations: Array<{
    id: string;
    nodeName: string;
    /** Nomad's client status, such as `running`. */
    status: string;
    uiUrl?: string;
  }>;
}

/**
 * A volume that a CSI plugin provides to Nomad.
 *
 * @public
 */
export interface NomadCsiVolume extends Resource {
  type: 'nomad-csi-volume';
  /** Absent when unknown, as for a disk that was registered and not created. */
  capacityBytes?: number;
  requestedBytes?: number;
  /** The disk's id in the storage system. */
  externalId: string;
  plugin: {
    id: string;
    entityRef: string;
    provider?: string;
    controllersHealthy: number;
    nodesHealthy: number;
  };
  /** Nomad's own word, which covers the plugin's health and nothing else. */
  schedulable: boolean;
  capabilities: Array<{ accessMode: string; attachmentMode: string }>;
  /** A node needs every segment of at least one of these. */
  topologies: Array<Record<string, string>>;
  users: NomadVolumeUser[];
}

/**
 * A directory on one Nomad client.
 *
 * @public
 */
export interface NomadHostVolume extends Resource {
  type: 'nomad-host-volume';
  /** Static volumes are in the client's configuration; dynamic ones are made through the API. */
  provisioning: 'static' | 'dynamic';
  /** Absent when unknown: for static volumes, and those of the `mkdir` plugin. */
  capacityBytes?: number;
  requestedBytes?: number;
  /** Of a dynamic volume: `pending`, `ready` or `unavailable`. */
  state?: string;
  readOnly?: boolean;
  /** Absent when Nomad no longer knows the node. */
  node?: NomadNodeSummary;
  users: NomadVolumeUser[];
}

/**
 * An item of `GET /volumes`.
 *
 * @public
 */
export type Volume = NomadCsiVolume | NomadHostVolume;
