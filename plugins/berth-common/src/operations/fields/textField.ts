import { z } from 'zod/v3';

/**
 * Text of a limited length and form. The form is a refinement and not a pattern, or the
 * scaffolder would refuse the input first, with a regular expression for an explanation.
 */
export function textField(options: {
  longest: number;
  form: RegExp;
  advice: string;
}) {
  const { longest, form, advice } = options;
  return z
    .string()
    .max(longest, `Use at most ${longest} characters.`)
    .refine(text => text.length > longest || form.test(text), advice);
}
