const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const STEPS = [
  MINUTE / 6,
  MINUTE / 2,
  MINUTE,
  5 * MINUTE,
  10 * MINUTE,
  30 * MINUTE,
  HOUR,
  4 * HOUR,
  12 * HOUR,
];
const MOST_STEPS = 7;
/** A label in this last share of the axis would overhang, and Recharts would drop most others with it. */
const END_SHARE = 0.06;

export interface TimeAxis {
  domain: [number, number];
  ticks: number[];
  tickFormatter(time: number): string;
}

/** Props for an axis whose ticks are round times in the viewer's time zone. */
export function timeAxis(from: number, to: number): TimeAxis {
  const step = STEPS.find(each => (to - from) / each <= MOST_STEPS) ?? DAY;
  const ticks: number[] = [];
  const tick = new Date(from);
  tick.setHours(0, 0, 0, 0);
  while (tick.getTime() <= to - (to - from) * END_SHARE) {
    if (tick.getTime() >= from) {
      ticks.push(tick.getTime());
    }
    // By the calendar, since a day with a clock change has not 24 hours.
    if (step === DAY) {
      tick.setDate(tick.getDate() + 1);
    } else {
      tick.setTime(tick.getTime() + step);
    }
  }
  const format = new Intl.DateTimeFormat(undefined, formatFor(step));
  return {
    domain: [from, to],
    ticks,
    tickFormatter: time => format.format(time),
  };
}

function formatFor(step: number): Intl.DateTimeFormatOptions {
  if (step === DAY) {
    return { month: 'short', day: 'numeric' };
  }
  if (step > HOUR) {
    return { weekday: 'short', hour: 'numeric' };
  }
  return { timeStyle: step < MINUTE ? 'medium' : 'short' };
}
