import { InputError } from '@backstage/errors';

/** A fault at a place in a file. It never quotes the file, which may hold secrets. */
export class HclError extends InputError {
  constructor(at: { line: number; column: number }, problem: string) {
    super(`Line ${at.line}, column ${at.column}: ${problem}.`);
  }
}
