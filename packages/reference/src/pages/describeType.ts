import { Schema } from '../code/Schema';
import { code, linkTo } from './markdown';

/** A type and its bounds, in a few words. */
export function describeType(schema: Schema): string {
  const { minimum, maximum, maxLength, maxItems } = schema;
  const bounds = [
    minimum !== undefined && `from ${minimum}`,
    maximum !== undefined && `up to ${maximum}`,
    maxLength !== undefined && `up to ${maxLength} characters`,
    maxItems !== undefined && `up to ${maxItems} items`,
  ].filter(Boolean);
  return [kindOf(schema), bounds.join(' ')].filter(Boolean).join(', ');
}

function kindOf(schema: Schema): string {
  if (schema.$ref) {
    return linkTo(schema.$ref.replace(/.*\//, ''));
  }
  if (schema.not) {
    return 'never set';
  }
  if (schema.anyOf) {
    return [...new Set(schema.anyOf.map(describeType))].join(' or ');
  }
  if (schema.enum || 'const' in schema) {
    return (schema.enum ?? [schema.const]).map(code).join(', ');
  }
  if (schema.items) {
    return `list of ${kindOf(schema.items)}`;
  }
  if (!schema.properties && typeof schema.additionalProperties === 'object') {
    return `map of ${kindOf(schema.additionalProperties)}`;
  }
  return [schema.type ?? 'any'].flat().join(' or ');
}
