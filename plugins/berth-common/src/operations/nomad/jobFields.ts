import { z } from 'zod/v3';
import { checkVariableNames, textField } from '../fields';
import { InputProblem } from '../OperationDefinition';
import { existingVolumeIdField, nameField } from './fields';

const text = (longest: number) =>
  z.string().max(longest, `Use at most ${longest} characters.`);
const list = <Item extends z.ZodTypeAny>(item: Item, most: number) =>
  z.array(item).max(most, `Give at most ${most}.`);

/** What creating and changing a service both take. */
export function jobFields() {
  return {
    image: textField({
      longest: 512,
      form: /^[a-z0-9][\w.:/@-]*$/i,
      advice: 'Give an image, like mysql:8.4.',
    }),
    command: text(1024),
    args: list(text(4096), 64),
    ports: list(
      z.strictObject({
        name: text(64).describe('What healthCheck.port calls it'),
        port: z
          .number()
          .int()
          .min(1)
          .max(65_535)
          .describe('The port that the task listens on'),
      }),
      16,
    ),
    cpu: z.number().int().min(1).max(1_000_000),
    memory: z.number().int().min(10).max(10_000_000),
    env: list(
      z.strictObject({ name: text(255), value: text(4096).default('') }),
      64,
    ),
    secrets: list(
      z.strictObject({
        env: text(255).describe('The environment variable to set'),
        key: text(255).min(1).describe('The item of the Nomad variable'),
        path: text(128).optional().describe('By default nomad/jobs/<name>'),
      }),
      32,
    ),
    volumes: list(
      z.strictObject({
        source: existingVolumeIdField().describe(
          "A CSI volume's id, or a host volume's name. You must be allowed to change it",
        ),
        mountPath: text(1024).describe('Where the task sees the volume'),
        readOnly: z.boolean().default(false),
        plugin: nameField()
          .optional()
          .describe(
            'For a render or a dry run: the CSI plugin of a volume that an earlier step would create',
          ),
      }),
      8,
    ),
    healthCheck: z.strictObject({
      port: text(64).optional().describe('The name of a port to check'),
      path: text(1024)
        .optional()
        .describe('With a path the check is HTTP, and without one TCP'),
    }),
  };
}

/** The rules that span those fields. `volumes` names the list of volumes. */
export function checkJobLists(
  input: Record<string, unknown>,
  volumes: string,
): InputProblem[] {
  const repeats = (field: string, key: string) => {
    const items = input[field];
    const values = (Array.isArray(items) ? items : []).map(item =>
      String(Object(item)[key]).replace(/\/$/, ''),
    );
    return new Set(values).size < values.length;
  };
  const { port, path } = Object(input.healthCheck);
  const rules: Array<[broken: unknown, field: string, message: string]> = [
    [repeats(volumes, 'source'), volumes, 'Two of them are the same volume.'],
    [
      repeats(volumes, 'mountPath'),
      volumes,
      'Two of them have the same mountPath.',
    ],
    [repeats('env', 'name'), 'env', 'Two of them have the same name.'],
    [path && !port, 'healthCheck.port', 'Name the port to check.'],
  ];
  return [
    ...rules
      .filter(([broken]) => broken)
      .map(([, field, message]) => ({ field, message })),
    ...checkVariableNames(input, { env: 'name', secrets: 'env' }),
  ];
}
