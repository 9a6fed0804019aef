import { FieldDefinition } from '../FieldDefinition';

const NAME = 'BerthSize';

export const sizeField: FieldDefinition = {
  name: NAME,
  load: () => import('./SizeInput').then(m => m.SizeInput),
  schema: { output: z => z.string() },
  validation: async (value, validation, { uiSchema }) => {
    const { readSize } = await import('./readSize');
    for (const text of sizesIn(value, uiSchema)) {
      const size = readSize(text);
      if ('problem' in size) {
        validation.addError(size.problem);
      }
    }
  },
};

/** For a field inside an array item, the scaffolder hands over the whole array and the item's UI schema. */
function sizesIn(
  value: unknown,
  uiSchema: Record<string, { 'ui:field'?: unknown } | undefined> = {},
): string[] {
  if (Array.isArray(value)) {
    return value.flatMap(item => sizesIn(item, uiSchema));
  }
  if (value && typeof value === 'object') {
    return Object.entries(value)
      .filter(([key]) => uiSchema[key]?.['ui:field'] === NAME)
      .flatMap(([, size]) => sizesIn(size));
  }
  return value && typeof value === 'string' ? [value] : [];
}
