import { InputError } from '@backstage/errors';
import { readPastedText } from '../readPastedText';
import { OperationDefinition } from './OperationDefinition';

/** Lists in which people put passwords. A task's secrets are only text, so an action takes each as lines too. */
const SECRET_LISTS = [
  {
    field: 'env',
    textField: 'envText',
    description:
      'More of env, as lines of NAME=value. Pass it from a secret, since parameters are stored',
    read(line: string, index: number) {
      const equals = line.indexOf('=');
      const name = line.slice(0, equals).trim();
      // Never the line: it may be a part of a key, whose base64 ends in =.
      if (equals < 0 || !/^[A-Za-z_][\w.-]*$/.test(name)) {
        throw new InputError(
          `envText: Write variable ${index + 1} as NAME=value, on one line.`,
        );
      }
      return { name, value: line.slice(equals + 1) };
    },
  },
  {
    field: 'args',
    textField: 'argsText',
    description:
      'More of args, one a line. Pass it from a secret, since parameters are stored',
    read: (line: string) => line,
  },
];

function listsOf(definition: OperationDefinition) {
  return SECRET_LISTS.filter(({ field }) => field in definition.input.shape);
}

/**
 * The inputs by which an operation's action takes lists as secret text.
 *
 * @public
 */
export function secretListsOf(
  definition: OperationDefinition,
): Array<{ textField: string; description: string }> {
  return listsOf(definition);
}

/**
 * Adds the lines of each such text to its list.
 *
 * @public
 */
export function readSecretLists(
  given: Record<string, unknown>,
  definition: OperationDefinition,
): Record<string, unknown> {
  return listsOf(definition).reduce((all, { field, textField, read }) => {
    const { [textField]: text = '', ...input } = all;
    const lines = readPastedText(String(text))
      .split(/\r?\n/)
      .filter(line => line.trim());
    return lines.length === 0
      ? input
      : {
          ...input,
          [field]: [input[field] ?? [], lines.map<unknown>(read)].flat(),
        };
  }, given);
}
