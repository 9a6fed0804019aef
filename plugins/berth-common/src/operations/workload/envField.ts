import { z } from 'zod/v3';
import { textField } from '../fields/textField';

export function envField() {
  const variable = z
    .object({
      name: textField({
        longest: 253,
        form: /^[A-Za-z_][\w.-]*$/,
        advice: 'Use letters, digits and underscores, and start with a letter.',
      }),
      value: z.string().max(4096, 'Use at most 4096 characters.').default(''),
    })
    .strict();
  return z.array(variable).max(64, 'Give at most 64 variables.');
}
