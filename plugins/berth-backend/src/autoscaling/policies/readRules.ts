import { readLabelledBlocks } from '../../hcl';
import { PolicyCheck, ScalingPolicy } from '../ScalingPolicy';
import { BlockReader, known } from './BlockReader';
import { readCheck } from './readCheck';
import { readDuration } from './readDuration';

const SCALING_KEYS = ['enabled', 'type', 'min', 'max', 'policy'];
const POLICY_KEYS = [
  'cooldown',
  'cooldown_on_scale_up',
  'evaluation_interval',
  'on_check_error',
  'schedule',
  'check',
  'target',
];

/** Reads when and how a policy acts: its `policy` block, less the target. */
export function readRules(
  scaling: BlockReader,
  policy: BlockReader,
): Pick<ScalingPolicy, 'cooldown' | 'checks' | 'unknownReason'> {
  const blocks = readLabelledBlocks(policy.body, 'check');
  const checks = blocks.flatMap(block => {
    const reader = new BlockReader(block, 'check');
    return block.label === undefined ? [] : [readCheck(reader, block.label)];
  });
  const foreign =
    scaling.findForeignLine(SCALING_KEYS) ??
    policy.findForeignLine(POLICY_KEYS);
  let unknownReason: string | undefined;
  if (policy.body.incomplete || checks.length < blocks.length) {
    unknownReason =
      'A template may give this policy checks that Berth cannot see.';
  } else if (foreign) {
    unknownReason = `This policy has a setting on line ${foreign} that Berth does not know.`;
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
