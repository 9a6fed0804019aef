import { Field } from '../code/fieldsOf';
import { describeType } from './describeType';
import { code, table } from './markdown';

/** Fields as a table, whose first column has the given title. */
export function fieldTable(title: string, fields: Field[]): string {
  return table(
    fields.map(({ path, required, schema }) => ({
      [title]: code(path),
      Type: describeType(schema),
      Required: required ? 'yes' : '',
      Default:
        schema.default === undefined
          ? schema.defaultValue?.toString()
          : code(
              schema.default && typeof schema.default === 'string'
                ? schema.default
                : JSON.stringify(schema.default),
            ),
      Secret: [schema.visibility, schema.deepVisibility].includes('secret')
        ? 'yes'
        : '',
      Description: schema.description,
    })),
  );
}
