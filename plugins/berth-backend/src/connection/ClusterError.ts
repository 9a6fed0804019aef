import { ServiceUnavailableError } from '@backstage/errors';

/** A request to a cluster that failed. Its message holds no credential and no reply body that succeeded. */
export class ClusterError extends ServiceUnavailableError {
  /** Absent when the cluster did not answer. */
  readonly httpStatus?: number;
  readonly retryAfterMilliseconds?: number;

  constructor(message: string, response?: Response) {
    super(message);
    this.httpStatus = response?.status;
    this.retryAfterMilliseconds =
      Number(response?.headers.get('retry-after')) * 1000 || undefined;
  }
}

/** Whether a cluster answered with one of these HTTP statuses. */
export function hasStatus(
  error: unknown,
  ...statuses: number[]
): error is ClusterError {
  return (
    error instanceof ClusterError &&
    statuses.some(status => status === error.httpStatus)
  );
}
