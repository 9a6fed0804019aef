import { hasStatus } from '../../connection/ClusterError';
import { FoundCsiVolume, RegionReader } from './RegionReader';

interface Hidden {
  mountFlags: string[];
  secretKeys: string[];
}

/**
 * Which of what Nomad hides of a volume differs from what Berth is about to send. An update
 * replaces both, and no index tells a change of them from a claim. A list's filter sees the
 * whole volume, so Nomad itself can confirm them. A secret's value is never put in a URL.
 * Resolves to undefined where Nomad does not evaluate such a filter.
 */
export async function compareHidden(
  reader: RegionReader,
  volume: FoundCsiVolume,
  hidden: Hidden,
): Promise<Array<keyof Hidden> | undefined> {
  async function holds(conditions: string[]): Promise<boolean> {
    const query = {
      type: 'csi',
      namespace: volume.namespace,
      prefix: volume.id,
      filter: [`CreateIndex == ${volume.createIndex}`, ...conditions].join(
        ' and ',
      ),
    };
    const { stubs } = await reader.client.list<{ ID: string }>(
      { path: '/v1/volumes', query },
      reader.signal,
    );
    return stubs.some(({ ID }) => ID === volume.id);
  }

  try {
    const flagsMatch =
      volume.hasMountFlags === hidden.mountFlags.length > 0 &&
      (!volume.hasMountFlags ||
        (await holds(isExactly('MountOptions.MountFlags', hidden.mountFlags))));
    const secretsMatch = await holds(isExactly('Secrets', hidden.secretKeys));
    return [
      ...(flagsMatch ? [] : (['mountFlags'] as const)),
      ...(secretsMatch ? [] : (['secretKeys'] as const)),
    ];
  } catch (error) {
    if (hasStatus(error, 400)) {
      return undefined;
    }
    throw error;
  }
}

function isExactly(selector: string, members: string[]): string[] {
  const quoted = members.map(member => JSON.stringify(member));
  return quoted.length === 0
    ? [`${selector} is empty`]
    : [
        ...quoted.map(member => `${member} in ${selector}`),
        `(all ${selector} as each { ${quoted.map(member => `each == ${member}`).join(' or ')} })`,
      ];
}
