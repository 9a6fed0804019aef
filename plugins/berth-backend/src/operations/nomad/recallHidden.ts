import { NomadVolumeExpandInput } from '@berth/backstage-plugin-berth-common';
import { compareHidden } from '../../nomad/write/compareHidden';
import { FoundCsiVolume } from '../../nomad/write/RegionReader';
import { Check } from '../runChecks';
import { NomadTarget } from './NomadTargets';
import { OwnedVolume } from './OwnedVolumes';
import { verdict } from './volumeChecks';

const NAME = 'mount-flags-and-secrets';
const ASK =
  'Nomad hides its mount flags and CSI secrets, and an expansion replaces both. From its original spec, give mountFlags (if it has any) and csiSecrets: none, or configured.';

/** The mount flags and secrets to send with an update: from Berth's record while that holds, or else from the caller. */
export async function recallHidden(
  input: NomadVolumeExpandInput,
  { volume, record }: OwnedVolume<FoundCsiVolume>,
  { reader, config }: NomadTarget,
): Promise<{ mountFlags: string[]; withSecrets: boolean; check: Check }> {
  const recorded = input.csiSecrets === undefined ? record?.spec : undefined;
  const mountFlags = recorded?.mountFlags ?? input.mountFlags ?? [];
  const withSecrets = recorded
    ? !record?.withoutSecrets
    : input.csiSecrets === 'configured';
  const answer = (refusal: string | false, passed = '') => ({
    mountFlags,
    withSecrets,
    check: verdict(
      NAME,
      passed,
      refusal !== false && { failure: 'conflict', message: refusal },
    ),
  });
  if (!recorded && input.csiSecrets === undefined) {
    return answer(`Berth did not make ${volume.id}. ${ASK}`);
  }

  const secretKeys = Object.keys(
    (withSecrets && config.csiSecrets.get(volume.pluginId)) || {},
  );
  const differing = await compareHidden(reader, volume, {
    mountFlags,
    secretKeys,
  });
  if (recorded) {
    const { shown, createIndex } = volume;
    const isUnchanged =
      createIndex === record?.createIndex &&
      shown.minBytes === recorded.minBytes &&
      shown.fsType === recorded.fsType;
    if (!isUnchanged || differing?.length) {
      return answer(
        `${volume.id} was changed or registered again outside Berth. ${ASK}`,
      );
    }
    return answer(
      !differing &&
        `This Nomad cannot confirm that ${volume.id} is as Berth recorded it. ${ASK}`,
      'They stay as Berth recorded them.',
    );
  }
  if (differing?.includes('secretKeys')) {
    return answer(
      `The CSI secrets of ${volume.id} are not ${withSecrets ? `those of ${volume.pluginId} in Berth's config` : 'none'}. If Berth does not have them, grow it with Nomad's CLI and its original spec.`,
    );
  }
  const flagsDiffer = differing
    ? differing.length > 0
    : volume.hasMountFlags !== mountFlags.length > 0;
  return answer(
    flagsDiffer &&
      `mountFlags is not what ${volume.id} has now. Give the flags of its original spec.`,
    'They stay as you gave them.',
  );
}
