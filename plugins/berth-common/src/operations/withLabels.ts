/**
 * The part of a form's JSON Schema that names its fields.
 *
 * @public
 */
export interface FormSchema {
  title?: string;
  properties?: Record<string, FormSchema>;
  items?: FormSchema;
  dependencies?: Record<string, { oneOf?: FormSchema[] }>;
}

// The field that a line is about, and the names in a sentence that no English word looks like.
const FIELD =
  /(?<=^(?:- )?)[a-z][\w.[\]]*(?=: )|(?<![\w./=-])[a-z]+(?:[A-Z]\w*|\[\d+\]|\.[a-z]\w*)+/gm;

/**
 * The fields of some steps of a form, those that depend on a choice too.
 *
 * @public
 */
export function fieldsOf(steps: FormSchema[]): Record<string, FormSchema> {
  const choices = steps
    .flatMap(step => Object.values(step.dependencies ?? {}))
    .flatMap(({ oneOf = [] }) => oneOf);
  return Object.assign(
    {},
    ...[...choices, ...steps].map(each => each.properties),
  );
}

/**
 * Puts a form's labels in place of the input names in a message, such as `volumes[1].mountPath`.
 *
 * @public
 */
export function withLabels(message: string, steps: FormSchema[]): string {
  const fields = fieldsOf(steps);
  return message.replace(FIELD, (path, offset) => {
    const startsLine = /(^|\n)(- )?$/.test(
      message.slice(Math.max(0, offset - 3), offset),
    );
    const label = labelOf(path, fields);
    if (startsLine) {
      return label ?? path;
    }
    const inSentence = label ?? labelInLists(path, fields);
    return inSentence ? `"${inSentence}"` : path;
  });
}

function labelOf(
  path: string,
  fields: Record<string, FormSchema>,
): string | undefined {
  const [name, ...rest] = path.split(/[.[\]]+/).filter(Boolean);
  // Such a list is typed as the lines of one text.
  const lines = fields[`${name}Text`]?.title;
  if (lines) {
    return /^\d+$/.test(rest[0])
      ? `${lines}, line ${Number(rest[0]) + 1}`
      : lines;
  }
  let field: FormSchema | undefined = fields[name];
  const titles = [field?.title];
  for (const step of rest) {
    const isItem: unknown = field?.items && /^\d+$/.test(step);
    field = isItem ? field?.items : field?.properties?.[step];
    titles.push(isItem ? `item ${Number(step) + 1}` : field?.title);
  }
  return (field && titles.filter(Boolean).join(' > ')) || undefined;
}

function labelInLists(name: string, fields: Record<string, FormSchema>) {
  return Object.values(fields)
    .map(field => field.items?.properties?.[name]?.title)
    .find(Boolean);
}
