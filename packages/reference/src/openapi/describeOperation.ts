import { OperationDefinition } from '@berth/backstage-plugin-berth-common';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { Schema } from '../code/Schema';
import { errorsOf } from './errors';
import { jsonReply, Route } from './OpenApi';

export function describeOperation(
  definition: OperationDefinition,
  reply: Schema,
): Route {
  const { id, description, examples } = definition;
  const { $schema: _dialect, ...input } = zodToJsonSchema(definition.input, {
    $refStrategy: 'none',
  });
  return {
    // berth:nomad:volume:create gives nomadVolumeCreate.
    operationId: id
      .replace(/^berth:/, '')
      .replace(/[:-](.)/g, (_, letter) => letter.toUpperCase()),
    tags: ['Operations'],
    summary: description,
    requestBody: {
      required: true,
      content: {
        'application/json': {
          schema: {
            type: 'object',
            properties: {
              input: input as Schema,
              dryRun: {
                type: 'boolean',
                default: false,
                description: 'Make every check, and change nothing',
              },
            },
            required: ['input'],
            additionalProperties: false,
          },
          examples: Object.fromEntries(
            examples.map((example, index) => [
              `example${index + 1}`,
              { summary: example.description, value: { input: example.input } },
            ]),
          ),
        },
      },
    },
    responses: {
      200: jsonReply('What was checked and done', reply),
      ...errorsOf(400, 401, 403, 404, 409, 413, 503),
    },
  };
}
