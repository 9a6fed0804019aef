import { PolicyCheck } from '../ScalingPolicy';
import { strategies } from '../strategies/strategies';
import { BlockReader, known, UNKNOWN } from './BlockReader';

const FORMATS = {
  integer: /^[+-]?\d+$/,
  number: /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
};

/**
 * Reads a check's `strategy` block. A bad setting spoils only the check, since
 * the autoscaler loads such a policy and finds the fault when it runs the check.
 */
export function readStrategy(
  check: BlockReader,
): Pick<PolicyCheck, 'strategy' | 'settings'> & { problem?: string } {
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
      problem ??= `needs a ${format === 'integer' ? 'whole ' : ''}number as its ${key}`;
    }
  }
  return {
    strategy: name,
    settings,
    problem: problem ?? strategy.findProblem?.(settings),
  };
}
