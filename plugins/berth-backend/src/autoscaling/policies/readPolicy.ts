import { HclBlock, HclError } from '../../hcl';
import { ScalingPolicy } from '../ScalingPolicy';
import { BlockReader, known, UNKNOWN } from './BlockReader';
import { readRules } from './readRules';
import { readTarget } from './readTarget';

/** Reads one `scaling` block; `undefined` when it does not scale a cluster. */
export function readPolicy(
  block: HclBlock,
  file: string,
): ScalingPolicy | undefined {
  const reader = new BlockReader(block, 'scaling');
  const type = reader.text('type') || 'cluster';
  if (type !== 'cluster' && type !== UNKNOWN) return undefined;
  const policy = reader.child('policy');
  if (!policy) throw reader.error('policy', 'is missing');
  const target = known(policy)?.child('target');
  // A file policy for a task group may leave its type at the default.
  if (known(target)?.has('Job') && known(target)?.has('Group'))
    return undefined;
  if (policy !== UNKNOWN && !target) throw policy.error('target', 'is missing');
  if (!block.label) {
    throw new HclError(
      block,
      'the name of a policy must be written out, or Berth cannot tell its pool from others',
    );
  }

  const min = known(reader.count('min') ?? 0);
  const max = reader.count('max');
  if (max === undefined) throw reader.error('max', 'is missing');
  if (min !== undefined && max !== UNKNOWN && min > max) {
    throw reader.error('min', 'must not be greater than max');
  }
  const enabled = known(reader.flag('enabled') ?? false);
  const rules =
    policy === UNKNOWN
      ? {
          checks: [],
          unknownReason: 'A template decides what this policy does.',
        }
      : readRules(reader, policy);
  const targetReader = known(target);
  return {
    name: block.label,
    file,
    // A template condition around the block can switch the policy off by leaving it out.
    enabled: block.conditional && enabled ? undefined : enabled,
    min,
    max: known(max),
    ...(targetReader && readTarget(targetReader)),
    ...rules,
  };
}
