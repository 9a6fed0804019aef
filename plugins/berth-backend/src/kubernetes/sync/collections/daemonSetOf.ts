import { NodeTerms, Toleration } from '../../client/nodeAffinity';

/** Where a DaemonSet wants its pods. Its controller goes by the template alone, and knows nothing of a namespace's defaults. */
export interface DaemonSet {
  nodeSelector: Record<string, string>;
  nodeTerms?: NodeTerms;
  tolerations: Toleration[];
  /** Drivers and storage agents do. */
  mountsHost: boolean;
  /** Whether any node takes it. */
  wantsPods: boolean;
}

export interface WireDaemonSet {
  spec?: {
    template?: {
      spec?: {
        nodeSelector?: Record<string, string>;
        affinity?: {
          nodeAffinity?: {
            requiredDuringSchedulingIgnoredDuringExecution?: {
              nodeSelectorTerms: NodeTerms;
            };
          };
        };
        tolerations?: Toleration[];
        volumes?: Array<{ hostPath?: object }>;
      };
    };
  };
  status?: { desiredNumberScheduled?: number };
}

export function daemonSetOf({ spec, status }: WireDaemonSet): DaemonSet {
  const pod = spec?.template?.spec ?? {};
  return {
    nodeSelector: pod.nodeSelector ?? {},
    nodeTerms:
      pod.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution
        ?.nodeSelectorTerms,
    tolerations: pod.tolerations ?? [],
    mountsHost: pod.volumes?.some(({ hostPath }) => hostPath) ?? false,
    wantsPods: Boolean(status?.desiredNumberScheduled),
  };
}
