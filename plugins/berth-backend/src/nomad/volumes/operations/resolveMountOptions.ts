import { NomadVolumeExpandInput } from '@berth/backstage-plugin-berth-common';
import { Check, hasStatus } from '@berth/backstage-plugin-berth-node';
import { NomadTarget } from '../targets/NomadTargets';
import { FoundCsiVolume, RegionReader } from '../targets/RegionReader';
import { OwnedVolume } from './OwnedVolumes';
import { conflict } from './volumeChecks';

const ASK =
  'Nomad hides a volume\'s mount flags and CSI secrets, and an expansion replaces both. Look at the volume\'s original spec. Set mountFlags to its flags, if it has any. Set csiSecrets to "none" if it has no secrets, or to "configured" to use those in Berth\'s config.';

interface HiddenOptions {
  mountFlags: string[];
  secretKeys: string[];
}

/**
 * The mount flags and secrets to send with an update, from the input or else from Berth's record.
 * They may be sent only if `check` passes.
 */
export function resolveMountOptions(
  input: NomadVolumeExpandInput,
  { volume, record }: OwnedVolume<FoundCsiVolume>,
  { reader, config }: NomadTarget,
): { mountFlags: string[]; withSecrets: boolean; check: Check } {
  const { id, pluginId, shown } = volume;
  const recorded = input.csiSecrets === undefined ? record?.spec : undefined;
  const mountFlags = recorded?.mountFlags ?? input.mountFlags ?? [];
  const withSecrets = recorded
    ? !record?.withoutSecrets
    : input.csiSecrets === 'configured';

  async function run() {
    if (!recorded && input.csiSecrets === undefined) {
      return conflict(`Berth did not make ${id}. ${ASK}`);
    }
    const differing = await verifyMountOptions(reader, volume, {
      mountFlags,
      secretKeys: Object.keys(
        (withSecrets && config.csiPlugins.get(pluginId)?.secrets) || {},
      ),
    });
    if (recorded) {
      const isUnchanged =
        volume.createIndex === record?.createIndex &&
        shown.minBytes === recorded.minBytes &&
        shown.fsType === recorded.fsType;
      if (!isUnchanged || differing?.length) {
        return conflict(
          `${id} was changed or registered again outside Berth. ${ASK}`,
        );
      }
      return differing
        ? { message: 'They stay as Berth recorded them.' }
        : conflict(
            `This Nomad cannot confirm that ${id} is as Berth recorded it. ${ASK}`,
          );
    }
    if (differing?.includes('secretKeys')) {
      const problem = withSecrets
        ? `The CSI secrets of ${id} differ from those of ${pluginId} in Berth's config.`
        : `${id} has CSI secrets, but you entered "none".`;
      return conflict(
        `${problem} If Berth does not have its secrets, expand it with Nomad's CLI and its original spec.`,
      );
    }
    const flagsDiffer = differing
      ? differing.length > 0
      : volume.hasMountFlags !== mountFlags.length > 0;
    return flagsDiffer
      ? conflict(
          `The mount flags that you entered differ from those of ${id}. Enter the flags of its original spec.`,
        )
      : { message: 'They stay as you entered them.' };
  }
  return {
    mountFlags,
    withSecrets,
    check: { name: 'mount-flags-and-secrets', run },
  };
}

/**
 * Resolves to the options that differ from the volume's, or to undefined if this Nomad cannot tell.
 * Nomad's replies hide them, and a volume's index also changes with each claim. But a list's filter
 * sees the whole volume, so Nomad can do the comparison. A secret's value is never put in a URL.
 */
async function verifyMountOptions(
  reader: RegionReader,
  volume: FoundCsiVolume,
  expected: HiddenOptions,
): Promise<Array<keyof HiddenOptions> | undefined> {
  async function matches(conditions: string[]): Promise<boolean> {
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
      volume.hasMountFlags === expected.mountFlags.length > 0 &&
      (!volume.hasMountFlags ||
        (await matches(
          isExactly('MountOptions.MountFlags', expected.mountFlags),
        )));
    const secretsMatch = await matches(
      isExactly('Secrets', expected.secretKeys),
    );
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
