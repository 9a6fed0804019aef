import { FieldDefinition } from '../FieldDefinition';

export const secretTextField: FieldDefinition = {
  name: 'BerthSecretText',
  load: () => import('./SecretTextInput').then(m => m.SecretTextInput),
  schema: {
    output: z => z.string().describe('A mask. The text is in the secrets'),
    uiOptions: z =>
      z.object({
        rows: z.number().optional().describe('The height of the field'),
      }),
  },
};
