import {
  NomadCsiVolume,
  NomadDockerVolume,
  NomadHostVolume,
} from '@berth/backstage-plugin-berth-common';
import { TaskGroup } from '../../inventory/InventorySource';
import { PlacementFailure } from '../../nomad/collections/blockedEvaluations';

export type BlockedGroup = TaskGroup & PlacementFailure;

export interface PluginFacts {
  id: string;
  /** Nomad forgets a plugin whose jobs were purged, even if it has volumes. */
  forgotten?: boolean;
  controllerRequired: boolean;
  controllersHealthy: number;
  nodesHealthy: number;
  /** Those whose allocation and node Berth can see. */
  controllers: Array<{ namespace: string; job: string; datacenter: string }>;
}

export interface PluginSubject {
  region: string;
  plugin: PluginFacts;
}

export interface VolumeSubject {
  region: string;
  volume: NomadCsiVolume | NomadHostVolume | NomadDockerVolume;
  /** Those of the volume's users that the scheduler cannot place. */
  blockedGroups: BlockedGroup[];
}

export interface CsiVolumeSubject extends VolumeSubject, PluginSubject {
  volume: NomadCsiVolume;
  /** Whether `users` is sure to have everything that claims or refers to the volume. */
  knowsAllUsers: boolean;
  /** The topology segments of the plugin's nodes. */
  advertised: Array<Record<string, string>>;
  /** Other volumes on the same disk. */
  aliases: Array<{ id: string; namespace: string }>;
  missingInStorage: boolean;
  stuckClaims: Array<{ allocationId: string; job?: string; nodeId?: string }>;
}

export interface HostVolumeSubject extends VolumeSubject {
  volume: NomadHostVolume;
  knowsAllUsers: boolean;
  knowsNodes: boolean;
}
