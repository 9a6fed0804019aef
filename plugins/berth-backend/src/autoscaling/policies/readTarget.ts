import { ScalingPolicy } from '../ScalingPolicy';
import { BlockReader, known, UNKNOWN } from './BlockReader';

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
  // The plugin spells it so, and ignores the right spelling.
  'availavility_zones',
  'evenly_split_azs',
  'stop_first',
  'force_delete',
];

/** Reads the allow-listed part of a `target` block. */
export function readTarget(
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
