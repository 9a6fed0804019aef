import { parseSize } from '@berth/backstage-plugin-berth-common';
import { ConfigSection } from './ConfigSection';
import { TextSource } from './fileContent';

export interface WriteConfig {
  token: TextSource;
  /** Patterns of the namespaces that Berth may write in. */
  namespaces: string[];
  maxVolumeBytes?: number;
}

export function readWrite(
  write: ConfigSection | undefined,
): WriteConfig | undefined {
  if (!write) {
    return undefined;
  }
  const token = write.token();
  if (!token) {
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
