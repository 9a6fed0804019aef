import { join } from 'node:path';
import { compileInterface } from './compileInterface';
import { Field, fieldsOf } from './fieldsOf';
import { readPublishedPackages } from './readPublishedPackages';
import { Schema } from './Schema';

/** The keys under `berth` that the packages' `config.d.ts` files declare. */
export function readConfigKeys(): Field[] {
  return readPublishedPackages().flatMap(({ folder, configSchema }) => {
    if (!configSchema) {
      return [];
    }
    const { declaration, schemaOf } = compileInterface(
      join(folder, configSchema),
      'Config',
    );
    const { definitions = {} } = withDurations(schemaOf(declaration));
    return fieldsOf(definitions.Config).filter(({ path }) =>
      path.startsWith('berth.'),
    );
  });
}

/** Makes one value of each `HumanDuration | string`, whose units are no keys of Berth's. */
function withDurations(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (_key, value) => {
    const { anyOf, ...rest }: Schema = Object(value);
    return anyOf?.some(form => form.properties?.milliseconds)
      ? { ...rest, type: 'duration' }
      : value;
  });
}
