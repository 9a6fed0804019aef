import { makeFieldSchema } from '@backstage/plugin-scaffolder-react';
import { createFormField } from '@backstage/plugin-scaffolder-react/alpha';
import { SecretTextInput } from './SecretTextInput';

export const secretTextField = createFormField({
  name: 'BerthSecretText',
  component: SecretTextInput,
  schema: makeFieldSchema({
    output: z => z.string().describe('A mask. The text is in the secrets'),
    uiOptions: z =>
      z.object({
        rows: z.number().optional().describe('The height of the field'),
      }),
  }),
});
