import { ReadStatus } from '@berth/backstage-plugin-berth-common';

/** The status of a region from that of its reads, or of a cluster from that of its regions. */
export function combineStatuses(
  parts: ReadStatus[],
  furtherProblems: string[] = [],
): ReadStatus {
  const reachable = parts.some(part => part.reachable);
  const has = (state: ReadStatus['state']) =>
    parts.some(part => part.state === state);

  let state: ReadStatus['state'] = 'ok';
  if (has('unreachable') && !reachable) {
    state = 'unreachable';
  } else if (
    has('unreachable') ||
    has('degraded') ||
    furtherProblems.length > 0
  ) {
    state = 'degraded';
  } else if (has('not-read-yet')) {
    state = 'not-read-yet';
  }
  return {
    state,
    reachable,
    lastGoodRead: parts
      .flatMap(part => part.lastGoodRead ?? [])
      .sort()
      .pop(),
    problems: [...furtherProblems, ...parts.flatMap(part => part.problems)],
  };
}
