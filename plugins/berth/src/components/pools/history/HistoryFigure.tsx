import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { Flex, Skeleton, Text } from '@backstage/ui';
import { lazy, Suspense } from 'react';
import { berthTranslationRef } from '../../../translation';
import { chartTheme } from '../../charts/chartTheme';
import { LineKey } from '../../charts/LineKey';
import { TimeAxis } from '../../charts/timeAxis';
import { TimeSeries } from '../../charts/TimeSeries';
import { formatNumber } from '../../formatNumber';

const TimeChart = lazy(() =>
  import('../../charts/TimeChart').then(m => ({ default: m.TimeChart })),
);

const HEIGHT = 130;

/** A chart, under a legend that gives the range of each line in words. */
export function HistoryFigure(props: {
  title: string;
  series: TimeSeries[];
  time: TimeAxis;
  scale: 'count' | 'percent' | 'number';
}) {
  const { t } = useTranslationRef(berthTranslationRef);
  const { title, series, scale } = props;
  const format = (value: number) =>
    `${formatNumber(value)}${scale === 'percent' ? '%' : ''}`;
  const describe = ({ name, points }: TimeSeries) => {
    const values = points.flatMap(({ value }) => value ?? []);
    const low = format(Math.min(...values));
    const high = format(Math.max(...values));
    return low === high
      ? t('history.steady', { name, value: low })
      : t('history.between', { name, low, high });
  };
  const targets = [...new Set(series.flatMap(({ target }) => target ?? []))];

  return (
    <Flex role="figure" aria-label={title} direction="column" gap="1">
      <Flex align="center" style={{ flexWrap: 'wrap', rowGap: 0 }}>
        <Text color="secondary" style={{ marginRight: 'auto' }}>
          {title}
        </Text>
        {series.map((line, index) => (
          <LineKey key={index} line={chartTheme.line(index)}>
            {describe(line)}
          </LineKey>
        ))}
        {targets.length > 0 && (
          <LineKey line={chartTheme.target}>
            {t('pool.target', { value: targets.map(format).join(', ') })}
          </LineKey>
        )}
      </Flex>
      <div aria-hidden>
        <Suspense fallback={<Skeleton width="100%" height={HEIGHT} />}>
          <TimeChart
            series={series}
            time={props.time}
            scale={scale}
            height={HEIGHT}
            format={format}
          />
        </Suspense>
      </div>
    </Flex>
  );
}
