import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { PoolCheck, PoolHistory } from '@berth/backstage-plugin-berth-common';
import { RiLineChartLine } from '@remixicon/react';
import { berthTranslationRef } from '../../../translation';
import { timeAxis } from '../../charts/timeAxis';
import { formatTime } from '../../formatTime';
import { Aside } from '../../layout/Aside';
import { EmptyState } from '../../layout/EmptyState';
import { HistoryFigure } from './HistoryFigure';
import { pointsOf } from './pointsOf';

/** The nodes, the percentages, and each other metric on a scale of its own. */
export function HistoryCharts(props: {
  history: PoolHistory;
  checks: PoolCheck[];
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { history } = props;
  if (history.points.length < 2) {
    return (
      <EmptyState
        icon={<RiLineChartLine />}
        title={t('history.tooFew')}
        hint={t('history.tooFewHint')}
      />
    );
  }

  // On the whole period's axis, a new pool's samples would be a sliver.
  const first = history.points[0].time;
  const time = timeAxis(Date.parse(first), Date.parse(history.to));
  const startsLate =
    Date.parse(first) - Date.parse(history.from) > history.stepSeconds * 1000;
  const nodes = pointsOf(history, point => point.nodes);
  const metrics = props.checks
    .map(check => ({
      ...check,
      points: pointsOf(history, ({ values }) => values[check.name]),
    }))
    .filter(({ points }) => points.some(({ value }) => value !== undefined));
  const percentages = metrics.filter(({ resource }) => resource);

  return (
    <>
      <HistoryFigure
        title={t('pool.size')}
        series={[{ name: t('history.nodes'), points: nodes }]}
        time={time}
        scale="count"
      />
      {percentages.length > 0 && (
        <HistoryFigure
          title={t('history.allocated')}
          series={percentages}
          time={time}
          scale="percent"
        />
      )}
      {metrics
        .filter(({ resource }) => !resource)
        .map((metric, index) => (
          <HistoryFigure
            key={index}
            title={metric.name}
            series={[metric]}
            time={time}
            scale="number"
          />
        ))}
      {startsLate && (
        <Aside>{t('history.since', { time: formatTime(first) })}</Aside>
      )}
      {nodes.length > history.points.length && (
        <Aside>{t('history.gaps')}</Aside>
      )}
    </>
  );
}
