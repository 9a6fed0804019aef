import {
  AutoscalerPool,
  ClusterStatus,
  CompleteScope,
  KubernetesNodePool,
  NomadCsiPlugin,
  NomadNodePool,
  PoolLoad,
  PoolWhatIf,
  RestrictedProject,
  TapWorkload,
  Volume,
} from '@berth/backstage-plugin-berth-common';
import { PermissionSubject } from '../access/resourceRef';

export type AnyResource =
  | Volume
  | AutoscalerPool
  | NomadCsiPlugin
  | NomadNodePool
  | TapWorkload
  | RestrictedProject
  | KubernetesNodePool;

export type MayRead = (subject: PermissionSubject) => boolean;

export interface TaskGroup {
  namespace: string;
  job: string;
  group: string;
}

export interface LabelledObject {
  namespace: string;
  labels: Record<string, string>;
}

/** Something in a cluster that uses a resource, or is it. Components point at it by annotation. */
export type Consumer = TaskGroup | LabelledObject;

export interface InventoryRecord {
  resource: AnyResource;
  /** References of the resources that this one needs. */
  dependsOn: string[];
  consumers: Consumer[];
  /** Codes of findings whose rules lack data, though the cluster's status names no problem. */
  unjudged?: string[];
  /** What runs on a pool just now. That changes too often for the catalog, so only the routes know it. */
  tenants?: Consumer[];
  /** Of a resource that several namespaces share: it, with just those of their names that one viewer may read. */
  seenBy?(mayRead: MayRead): AnyResource;
  whatIf?(load: PoolLoad): PoolWhatIf;
}

export interface SourceSnapshot {
  records: InventoryRecord[];
  complete: CompleteScope[];
}

/** What a cluster offers to create things in. `owner` is what a namespace says of itself. */
export interface Places {
  namespaces: Array<{ name: string; owner?: string }>;
  storageClasses: Array<{ name: string; expandable: boolean }>;
}

/** One cluster. A record leaves its snapshots only on proof that the object is gone. */
export interface InventorySource {
  readonly name: string;
  /** Follows the cluster until `signal` aborts. Never rejects. */
  run(options: { signal: AbortSignal; onChange(): void }): Promise<void>;
  /** Reads again what no watch reports. */
  refresh?(): void;
  snapshot(): SourceSnapshot;
  places(): Places;
  status(): ClusterStatus;
}
