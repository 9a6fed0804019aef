import { Schema } from './Schema';

export interface Field {
  /** Such as `volumes[].size`. */
  path: string;
  /** Whether the object that holds it must have it. */
  required: boolean;
  schema: Schema;
}

/** Every field of an object, each followed by those nested in it. References are not followed. */
export function fieldsOf(schema: Schema, parent = ''): Field[] {
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
      const path = parent ? `${parent}.${name}` : name;
      const required = schema.required?.includes(name) ?? false;
      return [{ path, required, schema: field }, ...fieldsOf(field, path)];
    }),
    ...(schema.items ? fieldsOf(schema.items, `${parent}[]`) : []),
    ...(schema.anyOf ?? []).flatMap(form => fieldsOf(form, parent)),
  ];
}
