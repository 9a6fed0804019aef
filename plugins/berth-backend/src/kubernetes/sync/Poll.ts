import { isDeepStrictEqual } from 'node:util';
import { Backoff } from '../../connection/Backoff';
import { pause } from '../../connection/pause';
import { ReadHealth } from '../../inventory/ReadHealth';

const LONGEST_INTERVAL_MILLISECONDS = 15_000;
// As long as Prometheus itself takes a sample for the present.
const LIFETIME_MILLISECONDS = 300_000;

/** Something that cannot be watched, and is read again and again. */
export class Poll<Value> {
  private last?: { value: Value; at: number };

  constructor(
    readonly health: ReadHealth,
    private readonly refreshInterval: number,
    private readonly read: (signal: AbortSignal) => Promise<Value>,
  ) {}

  /** The last good value, which outlasts a short failure but not a long one. */
  get value(): Value | undefined {
    return this.last?.value;
  }

  async run(options: { signal: AbortSignal; onChange(): void }): Promise<void> {
    const { signal, onChange } = options;
    const interval = Math.min(
      this.refreshInterval,
      LONGEST_INTERVAL_MILLISECONDS,
    );
    const backoff = new Backoff(this.refreshInterval);
    while (!signal.aborted) {
      try {
        const previous = this.value;
        this.last = { value: await this.read(signal), at: Date.now() };
        this.health.succeed();
        backoff.reset();
        if (!isDeepStrictEqual(previous, this.value)) {
          onChange();
        }
        await pause(interval, signal);
      } catch (error) {
        if (signal.aborted) {
          return;
        }
        this.health.fail(error);
        if (this.last && Date.now() - this.last.at > LIFETIME_MILLISECONDS) {
          this.last = undefined;
          onChange();
        }
        await backoff.wait(error, signal);
      }
    }
  }
}
