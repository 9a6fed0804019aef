import { Verdict } from '../../runChecks';

/** Fails with all the problems, or passes with the message when there are none. */
export function verdictOf(
  problems: string[],
  failure: Verdict['failure'],
  message: string,
): Verdict {
  return problems.length > 0
    ? { failure, message: [...new Set(problems)].join(' ') }
    : { message };
}
