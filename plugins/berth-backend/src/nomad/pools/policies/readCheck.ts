import { PolicyCheck } from '../../sync/ScalingPolicy';
import { strategies } from '../strategies';
import {
  BlockReader,
  known,
  readDuration,
  Setting,
  UNKNOWN,
} from './BlockReader';

const KEYS = [
  'group',
  'source',
  'query',
  'query_window',
  'query_window_offset',
  'on_error',
  'schedule',
  'strategy',
];
const DEFAULT_WINDOW_SECONDS = 60;

/** Reads the allow-listed part of a `check` block of `policy`. */
export function readCheck(
  reader: BlockReader,
  name: string,
  policy: BlockReader,
): PolicyCheck {
  const onCheckError = readOnError(policy, 'on_check_error') ?? 'ignore';
  const group = reader.text('group');
  const source = reader.text('source') || 'nomad-apm';
  const { problem: strategyProblem, ...strategy } = readStrategy(reader);
  const query = readQuery(reader, source);

  const findProblem = () => {
    if (reader.block.conditional)
      return 'is there only if a template condition holds';
    if (reader.has('schedule'))
      return 'runs on a schedule, which Berth does not evaluate';
    if (group === UNKNOWN)
      return 'takes its group from a template or an expression';
    const foreign = reader.findForeignLine(KEYS);
    if (foreign)
      return `has a setting on line ${foreign} that Berth does not know`;
    if (strategyProblem) return strategyProblem;
    if (reader.body.incomplete) return 'is partly written by a template';
    if (!strategies.get(strategy.strategy)?.needsMetric) return undefined;
    if (source === UNKNOWN)
      return 'takes its source from a template or an expression';
    if (query === UNKNOWN)
      return 'takes its query from a template or an expression';
    return query ? undefined : 'has no query';
  };
  const problem = findProblem();
  return {
    name,
    group: known(group) || undefined,
    source: known(source),
    query:
      source === 'nomad-apm' || source === 'prometheus'
        ? known(query)
        : undefined,
    onError: known(readOnError(reader, 'on_error') ?? onCheckError),
    ...strategy,
    unknownReason: problem && `The check "${name}" ${problem}.`,
  };
}

function readOnError(
  reader: BlockReader,
  key: string,
): Setting<PolicyCheck['onError']> {
  const text = reader.text(key);
  if (text === UNKNOWN || text === 'fail' || text === 'ignore') return text;
  if (text) throw reader.error(key, 'must be "fail" or "ignore"');
  return undefined;
}

function readQuery(
  reader: BlockReader,
  source: Setting<string>,
): Setting<PolicyCheck['query']> {
  const text = reader.text('query');
  const instant = reader.text('query_window') === 'instant';
  const window = instant
    ? 0
    : readDuration(reader, 'query_window') || DEFAULT_WINDOW_SECONDS;
  const offset = readDuration(reader, 'query_window_offset') ?? 0;
  if (text === UNKNOWN || window === UNKNOWN || offset === UNKNOWN)
    return UNKNOWN;
  if (!text) return undefined;
  return {
    // nomad-apm fails on a stray space, such as the newline that ends a heredoc.
    text: source === 'nomad-apm' ? text : text.trim(),
    windowSeconds: window,
    offsetSeconds: offset,
  };
}

const FORMATS = {
  integer: /^[+-]?\d+$/,
  number: /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
};

/**
 * Reads a check's `strategy` block. A bad setting makes only this check unknown, since
 * the autoscaler loads such a policy and finds the fault when it runs the check.
 */
function readStrategy(check: BlockReader): Pick<
  PolicyCheck,
  'strategy' | 'settings' | 'refusal'
> & {
  problem?: string;
} {
  const child = check.child('strategy');
  if (!child) throw check.error('strategy', 'is missing from this check');
  const reader = known(child);
  const name = reader?.block.label;
  if (!reader || name === undefined) {
    return { settings: {}, problem: 'takes its strategy from a template' };
  }
  const strategy = strategies.get(name);
  if (!strategy) return { strategy: name, settings: {} };

  const settings: PolicyCheck['settings'] = {};
  let problem: string | undefined;
  let refusal: string | undefined;
  for (const [key, format] of Object.entries(strategy.settings)) {
    const text = reader.text(key);
    if (text === UNKNOWN) {
      problem ??= `takes its ${key} from a template or an expression`;
    } else if (
      text &&
      FORMATS[format].test(text) &&
      Number.isFinite(Number(text))
    ) {
      settings[key] = Number(text);
    } else if (text) {
      refusal ??= `needs a ${format === 'integer' ? 'whole ' : ''}number as its ${key}`;
    }
  }
  if (!problem) refusal ??= strategy.findProblem?.(settings);
  return { strategy: name, settings, refusal, problem: problem ?? refusal };
}
