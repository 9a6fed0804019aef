import { registerMswTestHooks } from '@backstage/backend-test-utils';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { PrometheusClient } from './PrometheusClient';

const server = setupServer();
registerMswTestHooks(server);
const client = new PrometheusClient({
  url: 'http://prometheus.test/base',
  timeoutMilliseconds: 5000,
});

function answer(endpoint, body, status = 200) {
  const asked = [];
  server.use(
    http.get(
      `http://prometheus.test/base/api/v1/${endpoint}`,
      ({ request }) => {
        asked.push(Object.fromEntries(new URL(request.url).searchParams));
        return HttpResponse.json(body, { status });
      },
    ),
  );
  return asked;
}

it('sends a query as text, and leaves out what is not a number', async () => {
  const result = [
    { metric: { a: '1' }, value: [1, '2.5'] },
    { metric: { a: '2' }, value: [1, 'NaN'] },
  ];
  const asked = answer('query', { data: { resultType: 'vector', result } });
  expect(await client.query('up{a="&b#"} + 1')).toEqual([
    { labels: { a: '1' }, value: 2.5 },
  ]);
  expect(asked).toEqual([{ query: 'up{a="&b#"} + 1' }]);
});

it('reads a scalar', async () => {
  answer('query', { data: { resultType: 'scalar', result: [1, '7'] } });
  expect(await client.query('7')).toEqual([{ labels: {}, value: 7 }]);
});

it('asks for a range in seconds, and answers in milliseconds', async () => {
  const result = [
    {
      metric: {},
      values: [
        [1.5, '1'],
        [3, '+Inf'],
      ],
    },
  ];
  const asked = answer('query_range', {
    data: { resultType: 'matrix', result },
  });
  expect(
    await client.queryRange('up', { start: 1500, end: 3000, step: 1500 }),
  ).toEqual([{ labels: {}, points: [{ time: 1500, value: 1 }] }]);
  expect(asked).toEqual([{ query: 'up', start: '1.5', end: '3', step: '1.5' }]);
});

it('keeps NaN and infinity in a range, if asked to', async () => {
  const values = ['NaN', '+Inf', '-Inf', '2'].map(value => [1, value]);
  answer('query_range', {
    data: { resultType: 'matrix', result: [{ metric: {}, values }] },
  });
  const range = { start: 0, end: 1000, step: 1000, keepNonFinite: true };
  const [{ points }] = await client.queryRange('up', range);
  expect(points.map(({ value }) => value)).toEqual([
    NaN,
    Infinity,
    -Infinity,
    2,
  ]);
});

it('passes on why a query was refused, and takes no other reply for an empty one', async () => {
  answer('query', { status: 'error', error: 'parse error' }, 400);
  await expect(client.query('(')).rejects.toThrow(
    'Prometheus answered 400: parse error',
  );
  answer('query', {});
  await expect(client.query('up')).rejects.toThrow('did not answer with');
});
