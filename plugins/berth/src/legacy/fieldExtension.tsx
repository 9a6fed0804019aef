import { attachComponentData } from '@backstage/core-plugin-api';
import {
  createScaffolderFieldExtension,
  makeFieldSchema,
} from '@backstage/plugin-scaffolder-react';
import { lazy, Suspense } from 'react';
import { FieldDefinition } from '../forms/FieldDefinition';
import { berthPlugin } from './plugin';

export function fieldExtension(definition: FieldDefinition): () => null {
  const Field = lazy(async () => ({ default: await definition.load() }));
  const extension = berthPlugin.provide(
    createScaffolderFieldExtension<string>({
      name: definition.name,
      component: field => (
        <Suspense>
          <Field {...field} />
        </Suspense>
      ),
      // The legacy scaffolder has loaded Zod already, for its own fields.
      schema: makeFieldSchema(definition.schema).schema,
      validation: definition.validation,
    }),
  );
  // Unlike a card, a field does not name its plugin, so an app with only fields would lack the client.
  attachComponentData(extension, 'core.plugin', berthPlugin);
  return extension;
}
