import { join } from 'node:path';
import { TlsFiles } from '../ApiClient';
import { chrootFiles } from './chrootFiles';

export interface AgentSettings {
  name: string;
  region: string;
  datacenter: string;
  server?: { authoritativeRegion?: string; replicationToken?: string };
  client?: {
    /** The server's RPC address. */
    server: string;
    nodeClass: string;
    nodePool: string;
    cpuMhz: number;
    memoryMb: number;
    hostVolumes?: string[];
  };
  /** By default, ACLs are on. */
  acl?: boolean;
  /** Requires a client certificate on every connection. */
  tls?: Required<TlsFiles>;
}

/** Only root may use the exec driver, and only that can mount a CSI volume. */
export const canClaim = process.getuid?.() === 0;

const FOREIGN_FINGERPRINTS =
  'env_aws,env_gce,env_azure,env_digitalocean,consul,vault,cni,plugins_cni,bridge';

/** The JSON configuration of an agent that talks to its peers and no one else. */
export function agentConfig(
  settings: AgentSettings,
  place: { dir: string; ports: { http: number; rpc: number; serf: number } },
): object {
  const { server, client, tls } = settings;
  const { dir, ports } = place;
  return {
    name: settings.name,
    region: settings.region,
    datacenter: settings.datacenter,
    data_dir: dir,
    bind_addr: '127.0.0.1',
    advertise: { http: '127.0.0.1', rpc: '127.0.0.1', serf: '127.0.0.1' },
    ports,
    disable_update_check: true,
    // Tests start Berth many times from one address, and Nomad counts an abandoned watch until its wait ends.
    limits: { http_max_conns_per_client: 2000 },
    acl: {
      enabled: settings.acl ?? true,
      replication_token: server?.replicationToken,
    },
    consul: {
      // With all of the rest off, Nomad still dials Consul's default port.
      address: `unix://${join(dir, 'no-consul.sock')}`,
      auto_advertise: false,
      server_auto_join: false,
      client_auto_join: false,
    },
    tls: tls && {
      http: true,
      rpc: true,
      verify_https_client: true,
      verify_server_hostname: true,
      ca_file: tls.caFile,
      cert_file: tls.certFile,
      key_file: tls.keyFile,
    },
    server: server && {
      enabled: true,
      bootstrap_expect: 1,
      authoritative_region: server.authoritativeRegion ?? settings.region,
      // A busy laptop must not make the nodes look lost.
      heartbeat_grace: '5m',
    },
    client: client && {
      enabled: true,
      servers: [client.server],
      network_interface: 'lo',
      node_class: client.nodeClass,
      node_pool: client.nodePool,
      cpu_total_compute: client.cpuMhz,
      memory_total_mb: client.memoryMb,
      options: {
        'fingerprint.denylist': FOREIGN_FINGERPRINTS,
        'driver.allowlist': canClaim ? 'raw_exec,exec' : 'raw_exec',
      },
      chroot_env: canClaim ? chrootFiles() : undefined,
      host_volume: client.hostVolumes?.map(name => ({
        [name]: [{ path: join(dir, 'static', name) }],
      })),
    },
    plugin: client && [{ raw_exec: [{ config: [{ enabled: true }] }] }],
  };
}
