import { NotAllowedError } from '@backstage/errors';
import { WriteConfig } from '../config/readWrite';
import { matchesPattern } from '../ownership/matchesPattern';

/** Throws unless the cluster's `write.namespaces` admits the namespace. */
export function requireWritableNamespace(
  cluster: string,
  { namespaces }: WriteConfig,
  namespace: string,
): void {
  if (!namespaces.some(pattern => matchesPattern(pattern, namespace))) {
    throw new NotAllowedError(
      `Berth may not write to ${namespace}: write.namespaces of ${cluster} allows ${namespaces.join(', ') || 'none'}.`,
    );
  }
}
