import type { HumanDuration } from '@backstage/types';
import type { Config } from '../../config';

/** The keys of a section, or of each item of a list. `true` ends at a value, or at a map whose keys are free. */
export type Keys = true | { [key: string]: Keys };

// The compiler keeps the tree below in step with config.d.ts.
type KeysOf<Value> = Value extends string | boolean | HumanDuration
  ? true
  : Value extends Array<infer Item>
    ? KeysOf<Item>
    : string extends keyof Value
      ? true
      : { [Key in keyof Value]-?: KeysOf<NonNullable<Value[Key]>> };

const write = {
  token: true,
  tokenFile: true,
  namespaces: true,
  maxVolumeSize: true,
} as const;

/** Everything under `berth`. The catalog module reads `templates`. */
export const knownKeys: KeysOf<NonNullable<Config['berth']>> & {
  templates: true;
} = {
  nomad: {
    name: true,
    address: true,
    uiUrl: true,
    regions: true,
    token: true,
    tokenFile: true,
    tls: { caFile: true, certFile: true, keyFile: true, serverName: true },
    write,
    csiPlugins: { id: true, secrets: true },
    prometheusUrl: true,
    autoscalerNamespaces: true,
    policyFiles: { path: true, region: true },
  },
  kubernetes: {
    name: true,
    url: true,
    caFile: true,
    caData: true,
    token: true,
    tokenFile: true,
    uiUrl: true,
    uiKind: true,
    prometheusUrl: true,
    offlineExpansionDrivers: true,
    write,
    nodePools: { name: true, selector: true, groups: true },
    groupMapping: { prefix: true, groups: { catalog: true, cluster: true } },
  },
  ownership: {
    defaultOwner: true,
    admins: true,
    rules: {
      cluster: true,
      namespace: true,
      owner: true,
      system: true,
      writers: true,
    },
  },
  trustedServices: true,
  notifications: { enabled: true, interval: true, resolveAfter: true },
  timing: {
    requestTimeout: true,
    refreshInterval: true,
    catalogInterval: true,
    grace: true,
    sampleInterval: true,
  },
  templates: true,
};
