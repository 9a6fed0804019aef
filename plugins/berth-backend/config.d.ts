import { HumanDuration } from '@backstage/types';

export interface Config {
  berth?: {
    /** Nomad clusters. Without this key, `nomad.addr` and `nomad.token` make one, named `nomad`. */
    nomad?: Array<{
      /** Part of every entity's identity: a new name makes new entities. */
      name: string;
      address: string;
      /** Where people open Nomad's UI. Without it, pages have no links there. */
      uiUrl?: string;
      /** By default, all that the cluster lists. */
      regions?: string[];
      /** @visibility secret */
      token?: string;
      /** Instead of `token`. Read again when it changes. */
      tokenFile?: string;
      /** The files are read again when they change. */
      tls?: {
        caFile?: string;
        certFile?: string;
        keyFile?: string;
        /** The name in the server's certificate, such as `server.global.nomad`. */
        serverName?: string;
      };
      /** Without this, Berth only reads the cluster. */
      write?: {
        /** @visibility secret */
        token?: string;
        tokenFile?: string;
        /** The namespaces that Berth may write in. `*` matches any text. */
        namespaces: string[];
        /** Such as `500Gi`. */
        maxVolumeSize?: string;
      };
      /** The secrets that Berth gives a CSI plugin's new volumes, and sends to list its snapshots. */
      csiPlugins?: Array<{
        id: string;
        /** @deepVisibility secret */
        secrets?: { [key: string]: string };
      }>;
      /** Where the Prometheus checks of scaling policies are evaluated. */
      prometheusUrl?: string;
      /** Only the queries of jobs in these namespaces, and of `policyFiles`, are sent to Prometheus. */
      autoscalerNamespaces?: string[];
      /** Scaling policies that no job carries. In a cluster of several regions, name the region. */
      policyFiles?: Array<string | { path: string; region?: string }>;
    }>;

    /** Kubernetes and OpenShift clusters. */
    kubernetes?: Array<{
      /**
       * Part of every entity's identity. The URL, CA and read token default to those of
       * the cluster of this name under `kubernetes.clusterLocatorMethods`.
       */
      name: string;
      url?: string;
      caFile?: string;
      /** The CA certificate in base64. */
      caData?: string;
      /** @visibility secret */
      token?: string;
      /** Instead of `token`. Read again when it changes. */
      tokenFile?: string;
      /** Where people open the cluster's console, for links. Headlamp's ends in `/c/<cluster>`. */
      uiUrl?: string;
      /** Which console that is. By default `openshift`. */
      uiKind?: 'openshift' | 'headlamp';
      /** A Prometheus with this cluster's kubelet metrics. Without it, claims show no usage. */
      prometheusUrl?: string;
      /** CSI drivers that can expand a volume only while it is detached. No API object tells. */
      offlineExpansionDrivers?: string[];
      /** Without this, Berth only reads the cluster. */
      write?: {
        /** @visibility secret */
        token?: string;
        tokenFile?: string;
        /** The namespaces that Berth may write in or create. `*` matches any text. */
        namespaces: string[];
        /** Such as `500Gi`. */
        maxVolumeSize?: string;
      };
      /** The sets of nodes that a restricted project can be tied to. */
      nodePools?: Array<{
        name: string;
        /** The labels of the pool's nodes. */
        selector: { [label: string]: string };
        /** Who may use the pool, beside `ownership.admins`. */
        groups?: string[];
      }>;
      /** What the cluster calls the group that owns a new project, and so becomes its admin. By default, its name in the catalog. */
      groupMapping?: {
        /** Goes before the name of a group that `groups` does not list, such as `oidc:`. */
        prefix?: string;
        groups?: Array<{
          /** An entity reference, such as `group:default/ml`. */
          catalog: string;
          /** The name in the cluster. */
          cluster: string;
        }>;
      };
    }>;

    ownership?: {
      /** Owns what nothing else gives an owner. By default `group:default/unknown`. */
      defaultOwner?: string;
      /** Users and groups that may act for any owner. */
      admins?: string[];
      /** The first rule that matches applies. In `cluster` and `namespace`, `*` matches any text. */
      rules?: Array<{
        cluster?: string;
        namespace?: string;
        owner?: string;
        system?: string;
        /** Who may create in the namespace, beside its owner. */
        writers?: string[];
      }>;
    };

    /** Subjects of the services that may write, such as `external:ci`. They act as admins. */
    trustedServices?: string[];

    timing?: {
      /** How long one request to a cluster may take. By default 15 seconds. */
      requestTimeout?: HumanDuration | string;
      /** How long a watch waits before everything is listed again. By default 55 seconds. */
      refreshInterval?: HumanDuration | string;
      /** How often components' annotations are read from the catalog. By default 30 seconds. */
      catalogInterval?: HumanDuration | string;
      /** How long a claim may be pending, resizing or held by a finished allocation before that is a finding. By default 1 minute. */
      grace?: HumanDuration | string;
      /** How often pools' metrics are queried and their history is written. By default 1 minute. */
      sampleInterval?: HumanDuration | string;
    };
  };
}
