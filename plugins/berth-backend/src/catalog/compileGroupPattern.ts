import { RE2JS } from 're2js';

const LONGEST_PATTERN = 256;
const LARGEST_PROGRAM = 2000;

/**
 * Compiles a `nomad.io/group` annotation. RE2 is Nomad's own dialect, and takes linear
 * time whatever a user writes. A pattern that is invalid or huge matches nothing.
 */
export function compileGroupPattern(
  pattern: string,
): (group: string) => boolean {
  try {
    const compiled =
      pattern.length <= LONGEST_PATTERN && RE2JS.compile(pattern);
    if (compiled && compiled.programSize() <= LARGEST_PROGRAM) {
      return group => compiled.matcher(group).find();
    }
  } catch {
    // Falls through: one component's mistake must not stop the others' relations.
  }
  return () => false;
}
