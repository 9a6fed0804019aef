import styles from './Meter.module.css';

export interface MeterMark {
  value: number;
  label?: string;
}

/** Centres a label under its mark, unless it would then overhang an end of the scale. */
function labelShift(position: number) {
  if (position < 0.1) {
    return '0';
  }
  return position > 0.9 ? '-100%' : '-50%';
}

/** A value on a scale from zero, with marks for its bounds or its target. */
export function Meter(props: {
  label: string;
  value: number;
  /** The value as it is read aloud. */
  valueText: string;
  /** The end of the scale, unless the value or a mark lies beyond it. */
  max: number;
  marks?: MeterMark[];
}) {
  const { label, value, valueText, marks = [] } = props;
  const end = Math.max(props.max, value, ...marks.map(mark => mark.value)) || 1;
  const percent = (amount: number) => `${(100 * Math.max(amount, 0)) / end}%`;

  return (
    <div className={styles.meter} data-marked={marks.length > 0}>
      <div
        className={styles.track}
        role="meter"
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={end}
        aria-valuenow={value}
        aria-valuetext={valueText}
      >
        <div className={styles.fill} style={{ width: percent(value) }} />
      </div>
      {marks.map((mark, index) => (
        <div
          key={index}
          className={styles.mark}
          style={{ left: percent(mark.value) }}
        >
          <span style={{ translate: labelShift(mark.value / end) }}>
            {mark.label}
          </span>
        </div>
      ))}
    </div>
  );
}
