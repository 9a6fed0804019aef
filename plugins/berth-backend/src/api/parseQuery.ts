import { InputError } from '@backstage/errors';
import { z } from 'zod';

/** Parses a query string, or throws an error that names each wrong parameter. */
export function parseQuery<Schema extends z.ZodType>(
  schema: Schema,
  query: unknown,
): z.output<Schema> {
  const result = schema.safeParse(query);
  if (!result.success) {
    const problems = result.error.issues.map(({ path, message }) =>
      [...path, message].join(': '),
    );
    throw new InputError(`Invalid query. ${problems.join('; ')}`);
  }
  return result.data;
}
