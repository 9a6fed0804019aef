import { JsonObject } from '@backstage/types';
import { FormStep } from './shippedTemplates';

type Fields = FormStep['properties'];
type Choices = Record<string, { oneOf: Array<{ properties: Fields }> }>;

const HIDDEN = { 'ui:backstage': { review: { show: false } } };

const hideIf = (condition: Fields, names: string[]): JsonObject => ({
  if: { properties: condition },
  then: { properties: Object.fromEntries(names.map(name => [name, HIDDEN])) },
});

/**
 * Backstage's review has a row for all that a form holds. This leaves out a step's empty lists,
 * its boxes that were left empty, and the fields of a choice that was taken back.
 */
export function tidyReview(step: FormStep): FormStep {
  const fields = { ...step.properties };
  const rules: JsonObject[] = [];
  for (const [choice, { oneOf }] of Object.entries(
    (step.dependencies ?? {}) as Choices,
  )) {
    for (const { properties } of oneOf) {
      const { [choice]: chosen, ...own } = properties;
      Object.assign(fields, own);
      rules.push(hideIf({ [choice]: { not: chosen } }, Object.keys(own)));
    }
  }
  for (const [name, field] of Object.entries(fields)) {
    if (field.type === 'array') {
      rules.push(hideIf({ [name]: { maxItems: 0 } }, [name]));
    } else if (field.type === 'boolean' && !field.default) {
      rules.push(hideIf({ [name]: { const: false } }, [name]));
    }
  }
  return rules.length > 0 ? { ...step, allOf: rules } : step;
}
