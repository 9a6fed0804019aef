import { HclBlock, HclError, readLabelledBlocks } from '../../hcl';
import { PolicyCheck, ScalingPolicy } from '../ScalingPolicy';
import { BlockReader, known, UNKNOWN } from './BlockReader';
import { readCheck } from './readCheck';
import { readDuration } from './readDuration';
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
      : readRules(policy);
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

function readRules(
  policy: BlockReader,
): Pick<ScalingPolicy, 'cooldown' | 'checks' | 'unknownReason'> {
  const blocks = readLabelledBlocks(policy.body, 'check');
  const checks = blocks.flatMap(block => {
    const reader = new BlockReader(block, 'check');
    return block.label === undefined ? [] : [readCheck(reader, block.label)];
  });
  let unknownReason: string | undefined;
  if (policy.body.incomplete || checks.length < blocks.length) {
    unknownReason =
      'A template may give this policy checks that Berth cannot see.';
  } else if (policy.has('schedule')) {
    unknownReason =
      'This policy runs on a schedule, which Berth does not evaluate.';
  } else if (repeatsQueryName(checks)) {
    unknownReason =
      'Two Prometheus checks of this policy share a name, so Berth cannot tell their results apart.';
  }
  const hasCooldown = known(readDuration(policy, 'cooldown'));
  return {
    cooldown: hasCooldown ? known(policy.text('cooldown')) : undefined,
    checks,
    unknownReason,
  };
}

function repeatsQueryName(checks: PolicyCheck[]): boolean {
  const names = checks
    .filter(check => check.source === 'prometheus')
    .map(check => check.name);
  return new Set(names).size < names.length;
}
