import { KubernetesObject } from '../StandIn';

export interface Workload extends KubernetesObject {
  spec: {
    image?: string;
    source?: unknown;
    env?: unknown[];
    resources?: unknown;
    serviceAccountName?: string;
    params?: Array<{ name: string; value: unknown }>;
  };
  status?: unknown;
}

interface Params {
  ports: Array<{ name?: string; port: number; containerPort?: number }>;
  pvSize: string;
  volumes: { volumes: unknown[]; volumeMounts: unknown[] };
  berthStorage: {
    fsGroup?: number;
    volumes: Array<{
      name: string;
      mountPath: string;
      size: string;
      storageClass?: string;
      accessMode?: string;
    }>;
  };
}

export function paramsOf({ spec }: Workload): Partial<Params> {
  return Object.fromEntries(
    (spec.params ?? []).map(({ name, value }) => [name, value]),
  );
}
