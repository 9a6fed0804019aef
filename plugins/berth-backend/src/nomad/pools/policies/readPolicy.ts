import {
  HclBlock,
  HclError,
  HclValue,
  readLabelledBlocks,
} from '../../hcl/HclBody';
import { PolicyCheck, ScalingPolicy } from '../../sync/ScalingPolicy';
import { SETTINGS_SINCE } from '../releases';
import { BlockReader, known, readDuration, UNKNOWN } from './BlockReader';
import { readCheck } from './readCheck';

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
  const behaviour =
    policy === UNKNOWN
      ? {
          checks: [],
          unknownReason: 'A template decides what this policy does.',
        }
      : readBehaviour(reader, policy);
  const targetReader = known(target);
  return {
    name: block.label,
    file,
    // A template condition around the block can switch the policy off by leaving it out.
    enabled: block.conditional && enabled ? undefined : enabled,
    min,
    max: known(max),
    newerSettings: [...SETTINGS_SINCE.keys()].filter(setting =>
      hasSetting(reader.body, setting),
    ),
    ...(targetReader && readTarget(targetReader)),
    ...behaviour,
  };
}

/** Looks at any depth for a setting, given as `key` or as `key = "value"`. */
function hasSetting(within: HclValue, setting: string): boolean {
  if (within.kind === 'list') {
    return within.items.some(item => hasSetting(item, setting));
  }
  return (
    within.kind === 'body' &&
    within.entries.some(({ key, value }) =>
      value.kind === 'literal'
        ? [key, `${key} = "${value.value}"`].includes(setting)
        : hasSetting(value, setting),
    )
  );
}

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

/** Reads when and how a policy acts: its `policy` block, without the target. */
function readBehaviour(
  scaling: BlockReader,
  policy: BlockReader,
): Pick<
  ScalingPolicy,
  'cooldown' | 'secondsBetweenMoves' | 'checks' | 'unknownReason'
> {
  const blocks = readLabelledBlocks(policy.body, 'check');
  const checks = blocks.flatMap(block => {
    const reader = new BlockReader(block, 'check');
    return block.label === undefined
      ? []
      : [readCheck(reader, block.label, policy)];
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
    secondsBetweenMoves: readPace(policy),
    checks,
    unknownReason,
  };
}

/** The agent's defaults, which its own configuration can change. */
const DEFAULT_COOLDOWN_SECONDS = 300;
const DEFAULT_INTERVAL_SECONDS = 10;

function readPace(policy: BlockReader): ScalingPolicy['secondsBetweenMoves'] {
  const down = readDuration(policy, 'cooldown') || DEFAULT_COOLDOWN_SECONDS;
  const up = readDuration(policy, 'cooldown_on_scale_up') || down;
  const interval =
    readDuration(policy, 'evaluation_interval') || DEFAULT_INTERVAL_SECONDS;
  return down === UNKNOWN || up === UNKNOWN || interval === UNKNOWN
    ? undefined
    : { up: Math.max(up, interval), down: Math.max(down, interval) };
}

function repeatsQueryName(checks: PolicyCheck[]): boolean {
  const names = checks
    .filter(check => check.source === 'prometheus')
    .map(check => check.name);
  return new Set(names).size < names.length;
}

const DRAIN_SETTINGS = [
  'node_drain_deadline',
  'node_drain_ignore_system_jobs',
  'node_purge',
  'node_selector_strategy',
];

// No metadata, tags or user data: people put secrets in them.
const NOVA_SETTINGS = [
  'pool_name',
  'name',
  'name_prefix',
  'flavor_name',
  'flavor_id',
  'image_name',
  'image_id',
  // The plugin misspells this key, and ignores the right spelling.
  'availavility_zones',
  'evenly_split_azs',
  'stop_first',
  'force_delete',
];

/** Reads the allow-listed part of a `target` block. */
function readTarget(
  reader: BlockReader,
): Pick<ScalingPolicy, 'target' | 'members' | 'dryRun' | 'waitsFor'> {
  const name = reader.block.label;
  const selectors = ['node_class', 'datacenter', 'node_pool'].map(key =>
    reader.text(key),
  );
  const [nodeClass, datacenter, nodePool] = selectors.map(known);
  const selects =
    !selectors.includes(UNKNOWN) &&
    selectors.some(value => value !== undefined);

  const settings: Record<string, string> = {};
  for (const key of [
    ...(name === 'os-nova' ? NOVA_SETTINGS : []),
    ...DRAIN_SETTINGS,
  ]) {
    const value = known(reader.text(key));
    if (value) settings[key] = value;
  }

  const dryRun = reader.text('dry-run');
  const ignoreDrain = reader.flag('node_filter_ignore_drain');
  const ignoreInit = reader.flag('node_filter_ignore_init');
  return {
    target:
      name === undefined
        ? undefined
        : { name, nodeClass, datacenter, nodePool, settings },
    members: selects ? { nodeClass, datacenter, nodePool } : undefined,
    // The autoscaler compares text, so "True" and "1" scale for real.
    dryRun: dryRun === UNKNOWN ? undefined : dryRun === 'true',
    waitsFor:
      ignoreDrain === UNKNOWN || ignoreInit === UNKNOWN
        ? undefined
        : { draining: !ignoreDrain, initializing: !ignoreInit },
  };
}
