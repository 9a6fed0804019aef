import { isDeepStrictEqual } from 'node:util';
import { fieldsOf } from '../code/fieldsOf';
import { Schema } from '../code/Schema';
import { describeType } from './describeType';
import { fieldTable } from './fieldTable';
import { blocks, linkTo, prose } from './markdown';

const isResource = ({ properties }: Schema) => Boolean(properties?.observedAt);

/** A section for each type of the model. The fields that all resources share are shown once. */
export function replySections(schemas: Record<string, Schema>): string {
  const [first, ...others] = Object.values(schemas)
    .filter(isResource)
    .map(schema => fieldsOf(schema));
  const shared = first.filter(field =>
    others.every(fields =>
      fields.some(
        other =>
          other.path === field.path &&
          isDeepStrictEqual(other.schema, field.schema),
      ),
    ),
  );

  function describe(schema: Schema): string {
    const fields = fieldsOf(schema);
    if (isResource(schema)) {
      const own = fields.filter(
        field => !shared.some(other => isDeepStrictEqual(other, field)),
      );
      return blocks(`A ${linkTo('Resource')} with:`, fieldTable('Field', own));
    }
    return schema.properties
      ? fieldTable('Field', fields)
      : `One of ${describeType(schema)}.`;
  }

  return blocks(
    '### Resource',
    'What every volume, pool, plugin, workload and project has.',
    fieldTable('Field', shared),
    ...Object.entries(schemas).flatMap(([name, schema]) => [
      `### ${name}`,
      prose(schema.description),
      describe(schema),
    ]),
  );
}
