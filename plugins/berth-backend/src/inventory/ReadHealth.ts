import { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { ReadStatus } from '@berth/backstage-plugin-berth-common';
import { ClusterError } from '../connection/ClusterError';

/** How reading one kind of object is going. It logs changes, not every attempt. */
export class ReadHealth {
  lastGoodRead?: string;
  failure?: { problem: string; answered: boolean; error: unknown };

  /** `subject` continues "Cannot read ...". */
  constructor(
    private readonly subject: string,
    private readonly logger: LoggerService,
  ) {}

  get attempted(): boolean {
    return Boolean(this.lastGoodRead ?? this.failure);
  }

  /** Whether the latest read succeeded. */
  get current(): boolean {
    return Boolean(this.lastGoodRead) && !this.failure;
  }

  succeed(at = new Date().toISOString()): void {
    if (this.failure) {
      this.logger.info(`Reading ${this.subject} works again`);
    }
    this.failure = undefined;
    this.lastGoodRead = at;
  }

  fail(error: unknown): void {
    const problem = `Cannot read ${this.subject}: ${toError(error).message.replace(/\.$/, '')}.`;
    if (problem !== this.failure?.problem) {
      this.logger.warn(problem);
    }
    const answered =
      error instanceof ClusterError && error.httpStatus !== undefined;
    this.failure = { problem, answered, error };
  }

  status(): ReadStatus {
    const { lastGoodRead, failure } = this;
    if (failure) {
      const state = failure.answered ? 'degraded' : 'unreachable';
      return {
        state,
        reachable: failure.answered,
        lastGoodRead,
        problems: [failure.problem],
      };
    }
    return {
      state: lastGoodRead ? 'ok' : 'not-read-yet',
      reachable: this.current,
      lastGoodRead,
      problems: [],
    };
  }
}
