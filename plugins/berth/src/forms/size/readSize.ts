import { InputError } from '@backstage/errors';
import { parseSize } from '@berth/backstage-plugin-berth-common';

/** The bytes that a text means, or why it is no size. */
export function readSize(
  text: string,
): { bytes: number } | { problem: string } {
  try {
    return { bytes: parseSize(text).bytes };
  } catch (error) {
    if (error instanceof InputError) {
      return { problem: error.message };
    }
    throw error;
  }
}
