import { readFile } from 'node:fs/promises';
import { isError, ServiceUnavailableError } from '@backstage/errors';

const CACHE_MILLISECONDS = 1000;

/** Text that may change while Berth runs, such as a token that is rotated. */
export type TextSource = () => Promise<string>;

/** The present content of the file that the config key `key` names. */
export function fileContent(path: string, key: string): TextSource {
  let cached: { text: Promise<string>; at: number } | undefined;
  return () => {
    if (!cached || Date.now() - cached.at > CACHE_MILLISECONDS) {
      const text = readFile(path, 'utf8').catch(error => {
        const cause = isError(error) ? error.code : error;
        throw new ServiceUnavailableError(
          `The file in ${key} cannot be read (${cause}).`,
        );
      });
      cached = { text, at: Date.now() };
    }
    return cached.text;
  };
}
