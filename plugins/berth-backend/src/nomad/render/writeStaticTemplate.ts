import { HclItem, writeHcl } from '../../hcl/write';

/**
 * Writes an HCL file that is to be the `data` of a task's template, with no template action
 * in it. The writer puts two braces together only inside a string, where one can be escaped.
 */
export function writeStaticTemplate(...items: HclItem[]): string {
  return writeHcl(...items).replace(/(?<=\{)\{/g, '\\u007b');
}
