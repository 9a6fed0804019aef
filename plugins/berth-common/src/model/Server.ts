import { Resource } from './Resource';

/**
 * A pod or an allocation of a server.
 *
 * @public
 */
export interface ServerInstance {
  name: string;
  node?: string;
  /** Set when it is on another cluster than its Workload. */
  cluster?: string;
  /** `failing`: the cluster reports an error that seldom passes by itself. */
  state: 'running' | 'starting' | 'failing';
  /** Why it does not run, as a sentence. It may quote the cluster, so show it as plain text. */
  message?: string;
  uiUrl?: string;
}

/**
 * Where a server listens.
 *
 * @public
 */
export interface ServerPort {
  name?: string;
  port: number;
}

/**
 * What a server and a Workload have in common.
 *
 * @public
 */
export interface ServerState {
  /** Rises with each change: the object's generation, or the job's version. */
  version?: number;
  image?: string;
  instances?: ServerInstance[];
  ports?: ServerPort[];
  /** Whether Berth made it. */
  managed?: boolean;
  /** The tool that deploys it, such as "the Argo CD application shop". Berth does not change it then. */
  declaredBy?: string;
}

/**
 * An item of `GET /servers`: a Deployment of direct delivery, or a Nomad job, that Berth made.
 *
 * @public
 */
export interface Server extends Resource, ServerState {
  type: 'kubernetes-server' | 'nomad-service';
  instances: ServerInstance[];
  /** A Nomad job that is stopped, or a Deployment that is scaled to no pods. */
  stopped: boolean;
  volumes: Array<{
    /** A claim's name, a CSI volume's id or a host volume's name. */
    name: string;
    mountPath?: string;
    /** Absent while Berth sees no such volume, and for a static host volume. */
    entityRef?: string;
    capacityBytes?: number;
  }>;
}
