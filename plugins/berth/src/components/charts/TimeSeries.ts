/** One line of a chart over time. */
export interface TimeSeries {
  name: string;
  /** Oldest first. The line breaks at a point with no value. */
  points: Array<{ time: number; value?: number }>;
  /** The value that it is steered towards. */
  target?: number;
}
