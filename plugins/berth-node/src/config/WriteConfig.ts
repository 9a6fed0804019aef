import { NotAllowedError } from '@backstage/errors';
import { parseSize } from '@berth/backstage-plugin-berth-common';
import { ConfigSection, TextSource } from './ConfigSection';
import { matchesPattern } from './matchesPattern';

/**
 * A cluster's `write` section.
 *
 * @alpha
 */
export interface WriteConfig {
  /** Absent only where {@link readWrite} was told that the cluster needs none. */
  token?: TextSource;
  /** Patterns of the namespaces that Berth may write in. */
  namespaces: string[];
  maxVolumeBytes?: number;
}

/**
 * The keys that {@link readWrite} reads.
 *
 * @alpha
 */
export const writeKeys = {
  token: true,
  tokenFile: true,
  namespaces: true,
  maxVolumeSize: true,
} as const;

/**
 * Reads a cluster's `write` section, if it has one.
 *
 * @alpha
 */
export function readWrite(
  write: ConfigSection | undefined,
  options: { needsToken: boolean } = { needsToken: true },
): WriteConfig | undefined {
  if (!write) {
    return undefined;
  }
  const token = write.token();
  if (!token && options.needsToken) {
    throw write.invalid(
      'token',
      'set token or tokenFile; the read credential is never used to write.',
    );
  }
  return {
    token,
    namespaces: write.config.getStringArray('namespaces'),
    maxVolumeBytes: write.parsed('maxVolumeSize', parseSize)?.bytes,
  };
}

/**
 * Whether the config lets Berth write in this namespace or, without one, in any.
 *
 * @alpha
 */
export function isWritable(
  write: { namespaces: string[] } | undefined,
  namespace?: string,
): boolean {
  return (write?.namespaces ?? []).some(
    pattern => namespace === undefined || matchesPattern(pattern, namespace),
  );
}

/**
 * Gives a cluster's write credential, or throws if the config does not let Berth write in the namespace.
 *
 * @alpha
 */
export function requireWritable(
  { name, write }: { name: string; write?: WriteConfig },
  namespace: string,
): WriteConfig {
  if (!write) {
    throw new NotAllowedError(
      `Berth only reads ${name}. Have a write credential configured, or use mode: render if the action has it.`,
    );
  }
  if (!isWritable(write, namespace)) {
    throw new NotAllowedError(
      `Berth may not write to ${namespace}: write.namespaces of ${name} allows ${write.namespaces.join(', ') || 'none'}.`,
    );
  }
  return write;
}
