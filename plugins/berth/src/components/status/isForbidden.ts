import { ResponseError } from '@backstage/errors';

export function isForbidden(error?: Error): boolean {
  return error instanceof ResponseError && error.statusCode === 403;
}
