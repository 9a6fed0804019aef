import { ApiClient, TlsFiles } from '../ApiClient';
import { Run, Server } from '../process/Run';
import { withinSandbox } from '../process/withinSandbox';
import { waitFor } from '../waitFor';
import { bootstrapAcl } from './bootstrapAcl';
import { createCertificates } from './createCertificates';
import { launchAgent } from './launchAgent';

export interface NomadAgentOptions {
  region: string;
  /** Requires client certificates, signed by a CA made for this server. */
  tls?: boolean;
  /**
   * Joins this server as a further region, and shares its tokens and CA. The
   * joined server lists the region for good, so join one that the test started.
   */
  join?: NomadAgent;
}

export interface NomadAgent {
  address: string;
  region: string;
  serfAddress: string;
  /** A management token. */
  token: string;
  /** A client's files. The server is valid for 127.0.0.1 and `server.<region>.nomad`. */
  tls?: Required<TlsFiles>;
  admin: ApiClient;
  /** For an outage. */
  server: Server;
  dataDir: string;
  stop(): Promise<void>;
}

/** Starts one more Nomad server, with ACLs. It ends with the sandbox at the latest. */
export async function startNomadAgent(
  options: NomadAgentOptions,
): Promise<NomadAgent> {
  return withinSandbox(run => start(run, options));
}

async function start(run: Run, options: NomadAgentOptions) {
  const { region, join: peer } = options;
  const certificates =
    options.tls || peer?.tls
      ? await createCertificates(run, region, peer?.tls?.caFile)
      : undefined;
  const { address, serfAddress, server, dataDir } = await launchAgent(run, {
    name: region,
    region,
    datacenter: 'dc1',
    server: {
      authoritativeRegion: peer?.region,
      replicationToken: peer?.token,
    },
    tls: certificates?.server,
  });
  const tls = certificates?.client;
  const token =
    peer?.token ?? (await bootstrapAcl(new ApiClient({ address, tls })));
  const admin = new ApiClient({ address, token, tls });
  if (peer) {
    await waitFor(`the region ${region} to join`, async () => {
      await peer.admin.request('PUT', `/v1/agent/join?address=${serfAddress}`);
      // Refused until the token has been replicated.
      return peer.admin.request('GET', `/v1/nodes?region=${region}`);
    });
  }
  const stop = () => run.stop();
  return {
    address,
    region,
    serfAddress,
    token,
    tls,
    admin,
    server,
    dataDir,
    stop,
  };
}
