import { PoolHistory } from '@berth/backstage-plugin-berth-common';
import { TimeSeries } from '../../charts/TimeSeries';

/** One value of each sample, with an empty point wherever samples are missing. */
export function pointsOf(
  { points, stepSeconds }: PoolHistory,
  valueOf: (point: PoolHistory['points'][number]) => number | undefined,
): TimeSeries['points'] {
  const step = stepSeconds * 1000;
  return points.flatMap((point, index) => {
    const time = Date.parse(point.time);
    const next = points.at(index + 1);
    const sample = { time, value: valueOf(point) };
    return next && Date.parse(next.time) - time > step
      ? [sample, { time: time + step }]
      : [sample];
  });
}
