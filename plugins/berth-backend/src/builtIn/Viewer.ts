import {
  AutoscalerPool,
  ClusterStatus,
  KubernetesNodePool,
  NomadCsiPlugin,
  NomadNodePool,
  Resource,
  RestrictedProject,
  Server,
  TapWorkload,
  Volume,
} from '@berth/backstage-plugin-berth-common';
import { PermissionSubject } from '@berth/backstage-plugin-berth-node';

/** The list routes, and the items of each. */
export interface Lists {
  resources: Resource<string>;
  volumes: Volume;
  workloads: TapWorkload;
  servers: Server;
  plugins: NomadCsiPlugin;
  pools: AutoscalerPool;
  'node-pools': NomadNodePool | KubernetesNodePool;
  projects: RestrictedProject;
}

export type ListName = keyof Lists;

/** The inventory as one caller may see it. A hidden resource is treated like a missing one. */
export interface Viewer {
  clusters(): ClusterStatus[];
  mayRead(subject: PermissionSubject): boolean;
  /** A pool comes without its `components`. */
  find<Name extends ListName>(
    list: Name,
    entityRef: string,
  ): Lists[Name] | undefined;
  /** The one resource with this name, id or entity reference. Throws if there is none, or several. */
  findOne<Name extends ListName>(
    list: Name,
    wanted: {
      noun: string;
      name?: string;
      cluster?: string;
      namespace?: string;
    },
  ): Lists[Name];
}
