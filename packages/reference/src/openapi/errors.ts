import { Schema } from '../code/Schema';
import { jsonReply } from './OpenApi';

/** By status: a name for the reply, and what it means. */
export const ERRORS = {
  400: [
    'BadRequest',
    'A parameter or input is wrong, or the cluster cannot serve it. The message names each problem',
  ],
  401: ['Unauthenticated', 'The token is missing or not valid'],
  403: [
    'NotAllowed',
    'The caller, the `write` config or the cluster forbids it',
  ],
  404: ['NotFound', 'There is no such thing, or the caller may not read it'],
  409: [
    'Conflict',
    'The name is taken, or the state of the cluster is in the way',
  ],
  413: ['TooLarge', 'The body is too large'],
  503: [
    'Unavailable',
    'A cluster did not answer or has not been read yet. Try again later',
  ],
} as const;

/** What Backstage's error middleware sends. */
export const errorSchema: Schema = {
  type: 'object',
  description: 'The body of an error, as all Backstage plugins send it.',
  properties: {
    error: {
      type: 'object',
      properties: {
        name: { type: 'string', description: 'Such as `InputError`.' },
        message: { type: 'string' },
      },
      required: ['name', 'message'],
      additionalProperties: true,
    },
    request: {
      type: 'object',
      properties: { method: { type: 'string' }, url: { type: 'string' } },
    },
    response: {
      type: 'object',
      properties: { statusCode: { type: 'integer' } },
      required: ['statusCode'],
    },
  },
  required: ['error', 'response'],
};

export const errorReplies = Object.fromEntries(
  Object.values(ERRORS).map(([name, meaning]) => [
    name,
    jsonReply(meaning, { $ref: '#/components/schemas/ErrorReply' }),
  ]),
);

export function errorsOf(...statuses: Array<keyof typeof ERRORS>) {
  return Object.fromEntries(
    statuses.map(status => [
      status,
      { $ref: `#/components/responses/${ERRORS[status][0]}` },
    ]),
  );
}
