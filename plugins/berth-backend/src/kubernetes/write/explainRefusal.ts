import {
  ConflictError,
  InputError,
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { ClusterError } from '../../connection/ClusterError';
import { describeManifest, Manifest } from './Manifest';

/** Turns a cluster's answer to a write into the error that Berth's caller should get. */
export function explainRefusal(error: unknown, manifest: Manifest): unknown {
  if (!(error instanceof ClusterError)) {
    return error;
  }
  const subject = describeManifest(manifest);
  const refused = `${subject} was refused. ${error.message}`;
  switch (error.httpStatus) {
    case 400:
    case 422:
      return new InputError(refused);
    case 403:
      return new NotAllowedError(
        /cannot (get|create) resource/.test(error.message)
          ? `${refused}. Have the roles in deploy/kubernetes bound to Berth's write account.`
          : refused,
      );
    case 404:
      return new NotFoundError(refused);
    case 409:
      return new ConflictError(refused);
    default:
      return new ServiceUnavailableError(
        `${subject} may not have been written. It is safe to run this again. ${error.message}`,
      );
  }
}
