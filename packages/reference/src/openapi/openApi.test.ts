import SwaggerParser from '@apidevtools/swagger-parser';
import { problemsOf, readOpenApi } from '../__testUtils__/openApi';

const routes = Object.values(readOpenApi().paths).flatMap(Object.values);

describe('openapi.yaml', () => {
  it('is valid OpenAPI 3.1', async () => {
    await expect(
      SwaggerParser.validate(readOpenApi(), { resolve: { external: false } }),
    ).resolves.toMatchObject({ openapi: '3.1.0' });
    expect(new Set(routes.map(route => route.operationId)).size).toBe(
      routes.length,
    );
  });

  it.each(routes.filter(route => route.requestBody))(
    'takes the examples of $operationId, and no unknown input',
    ({ requestBody }) => {
      const examples = Object.values(
        requestBody.content['application/json'].examples,
      );
      expect(
        examples.flatMap(({ value }) => problemsOf(requestBody, value)),
      ).toEqual([]);
      expect(
        problemsOf(requestBody, {
          input: { ...examples[0].value.input, colour: 'red' },
        }),
      ).toHaveLength(1);
    },
  );
});
