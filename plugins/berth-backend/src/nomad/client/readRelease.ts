import { compareVersions } from '../config/parseVersion';
import { NomadClient } from './NomadClient';

/** What a region's servers lack, where that changes an answer of Berth's. */
export interface NomadRelease {
  /** That of the oldest server. Absent if Nomad does not tell, and then it counts as recent. */
  version?: string;
  lacksExpansion?: boolean;
  lacksDynamicHostVolumes?: boolean;
  /** The scheduler wants a node's topology to equal the volume's, and not just to include it. */
  exactTopology?: boolean;
}

interface Member {
  Status: string;
  Tags: { region?: string; build?: string };
}

/** Needs only the right to read nodes. */
export async function readRelease(
  client: NomadClient,
  signal: AbortSignal,
): Promise<NomadRelease> {
  const { Members } = await client.get<{ Members?: Member[] }>(
    { path: '/v1/agent/members' },
    signal,
  );
  const [version] = (Members ?? [])
    .filter(
      ({ Status, Tags }) => Status === 'alive' && Tags.region === client.region,
    )
    .flatMap(({ Tags }) => Tags.build?.match(/^\d+\.\d+\.\d+/) ?? [])
    .sort(compareVersions);
  if (!version) {
    return {};
  }
  const isBefore = (other: string) => compareVersions(version, other) < 0;
  return {
    version,
    lacksExpansion: isBefore('1.6.3'),
    lacksDynamicHostVolumes: isBefore('1.10.0'),
    // Enterprise got the same fix in 1.8.8.
    exactTopology: isBefore(version.startsWith('1.8.') ? '1.8.8' : '1.9.4'),
  };
}
