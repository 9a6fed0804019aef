import { pause } from '../../connection/pause';

const TICK_MILLISECONDS = 250;

/** Whether what began at `since` has lasted the grace period, or that many `periods` of it. */
export type Outlasted = (since: number, periods?: number) => boolean;

/** Tells rules whether a grace period is over, and has them asked again when one ends. */
export class GraceClock {
  private now = Date.now();
  private nextEnd = Infinity;

  constructor(
    private readonly grace: number,
    /** While it gives false, time stands still: nobody knows what has happened since. */
    private readonly isCurrent: () => boolean,
  ) {}

  outlasted: Outlasted = (since, periods = 1) => {
    const end = since + periods * this.grace;
    if (end > this.now) {
      this.nextEnd = Math.min(this.nextEnd, end);
    }
    return end <= this.now;
  };

  async run(options: { signal: AbortSignal; onChange(): void }): Promise<void> {
    while (!options.signal.aborted) {
      if (this.isCurrent()) {
        this.now = Date.now();
      }
      if (this.nextEnd <= this.now) {
        this.nextEnd = Infinity;
        options.onChange();
      }
      await pause(TICK_MILLISECONDS, options.signal);
    }
  }
}
