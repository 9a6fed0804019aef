import { FormFieldBlueprint } from '@backstage/plugin-scaffolder-react/alpha';
import { fieldDefinitions } from './fieldDefinitions';

export const formFields = Object.entries(fieldDefinitions).map(
  ([name, definition]) =>
    FormFieldBlueprint.make({
      name,
      params: {
        field: () =>
          import('./loadFormField').then(m => m.loadFormField(definition)),
      },
    }),
);
