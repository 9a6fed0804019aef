import { compareVersions } from '../config/parseVersion';
import { ScalingPolicy } from '../sync/ScalingPolicy';

/** How one release of the Nomad Autoscaler decides, where releases differ. */
export interface Release {
  /** Such as "autoscaler 0.5.0". */
  name: string;
  /** A sentence on why Berth makes no estimate for it. */
  unknownReason?: string;
  /** It moves a pool into its bounds before any check, and applies them to each check before the vote. */
  boundsFirst: boolean;
  /** It goes on without a check whose query fails, unless `on_error` says otherwise. */
  skipsFailedChecks: boolean;
  /** With `nomad-apm` it takes a `min` of 0 for 1 from the start, and not only after a reload. */
  raisesZeroMinimum: boolean;
  /** A `threshold` step may take the count below 0. */
  stepsBelowZero: boolean;
  /** When a `fixed-value` check runs its query, and so can fail. */
  fixedValueQueries: 'always' | 'ifWritten' | 'never';
  /** `nomad-apm` measures all nodes of the target's class, whatever else the target selects by. */
  measuresByClass: boolean;
  measuresIneligible: boolean;
  /** The agent's `apm` block can tell `nomad-apm` to ignore nodes that drain or initialize. */
  hasApmFilter: boolean;
}

/** The key of a job's `meta` that names the release, for a job whose image and artifacts do not. */
export const VERSION_META = 'berth/autoscaler-version';

const OLDEST = '0.3.7';
const NEWEST = '0.5.0';
/** The tested release of the older design, which ended with 0.4.7. */
const OLDER_DESIGN = '0.4.6';

/** The first release that takes each setting with every strategy. */
export const SETTINGS_SINCE: ReadonlyMap<string, string> = new Map([
  ['query_window = "instant"', '0.5.0'],
  ['cooldown_on_scale_up', '0.4.7'],
  ['max_scale_up', '0.4.4'],
  ['max_scale_down', '0.4.4'],
  ['query_window_offset', '0.4.2'],
  ['node_pool', '0.4.1'],
]);

function releaseOf(version: string, settings: string[]): Release {
  const before = (other: string) => compareVersions(version, other) < 0;
  const lacked = settings.find(each => before(SETTINGS_SINCE.get(each)!));
  let unknownReason: string | undefined;
  if (before(OLDEST)) {
    unknownReason = `This pool's autoscaler is ${version}, and Berth makes estimates for ${OLDEST} and later.`;
  } else if (version === '0.4.8') {
    unknownReason =
      'Autoscaler 0.4.8 has a bug that resizes a pool when its checks ask for no change. Upgrade it to 0.4.9 or later.';
  } else if (lacked) {
    unknownReason = `This policy sets ${lacked}, which autoscaler ${version} may ignore or refuse. It needs ${SETTINGS_SINCE.get(lacked)} or later.`;
  }
  const queryIsOptional = before('0.4.8') ? 'ifWritten' : 'always';
  return {
    name: `autoscaler ${version}`,
    unknownReason,
    boundsFirst: before('0.4.8'),
    skipsFailedChecks: before('0.4.8'),
    raisesZeroMinimum: before('0.4.7'),
    stepsBelowZero: before('0.4.7'),
    fixedValueQueries: before('0.5.0') ? queryIsOptional : 'never',
    // The change that ends this was merged after 0.5.0.
    measuresByClass: compareVersions(version, NEWEST) <= 0,
    measuresIneligible: before('0.5.0'),
    hasApmFilter: !before('0.5.0'),
  };
}

/**
 * The release that Berth takes to run a policy. `rival` is another that may
 * run it instead: an estimate holds only if both come to the same size.
 */
export function releasesOf({
  autoscalerVersion: version,
  newerSettings = [],
}: ScalingPolicy): {
  release: Release;
  rival?: { release: Release; doubt: string };
} {
  const of = (each: string) => releaseOf(each, newerSettings);
  if (version === undefined) {
    const older = of(OLDER_DESIGN);
    return {
      release: of(NEWEST),
      rival: older.unknownReason
        ? undefined
        : {
            release: older,
            doubt: `Berth needs ${VERSION_META} in the job's meta, or autoscalerVersion in policyFiles, to tell which one runs`,
          },
    };
  }
  return {
    release: of(version),
    rival:
      compareVersions(version, NEWEST) > 0
        ? {
            release: of(NEWEST),
            doubt: `Berth knows no release after ${NEWEST} for certain`,
          }
        : undefined,
  };
}
