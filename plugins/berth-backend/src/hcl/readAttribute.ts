import { HclBody, HclValue } from './HclBody';
import { HclError } from './HclError';

/** The value of an attribute; `undefined` only when it is certainly not set. */
export function readAttribute(
  body: HclBody,
  key: string,
): HclValue | undefined {
  const entries = body.entries.filter(entry => entry.key === key);
  const certain = entries.filter(entry => !entry.conditional);
  if (certain.length > 1) {
    throw new HclError(certain[1], `${key} is set twice; keep one`);
  }
  if (entries.length > certain.length) return { kind: 'unknown' };
  // A written attribute holds in an incomplete body too, as HCL 2 refuses a second one.
  if (certain.length === 0)
    return body.incomplete ? { kind: 'unknown' } : undefined;
  const { value } = certain[0];
  return value.kind === 'literal' && value.value === null ? undefined : value;
}
