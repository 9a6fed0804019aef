import { ClusterConnection } from './ClusterConnection';
import { ClusterError } from './ClusterError';

const LONGEST_EXPLANATION = 300;

type Labels = Record<string, string>;
type WirePoint = [seconds: number, value: string];

/**
 * The present value of one series.
 *
 * @alpha
 */
export interface PrometheusSample {
  labels: Record<string, string>;
  value: number;
}

/**
 * One series over time.
 *
 * @alpha
 */
export interface PrometheusSeries {
  labels: Record<string, string>;
  /** Oldest first. `time` is in milliseconds since the epoch. */
  points: Array<{ time: number; value: number }>;
}

interface Reply {
  data?:
    | { resultType: 'scalar'; result: WirePoint }
    | { resultType: 'vector'; result: { metric: Labels; value: WirePoint }[] }
    | {
        resultType: 'matrix';
        result: { metric: Labels; values: WirePoint[] }[];
      };
}

/**
 * Prometheus' query API. By default, values that are not finite numbers are left out.
 *
 * @alpha
 */
export class PrometheusClient {
  private readonly connection: ClusterConnection;

  constructor(options: { url: string; timeoutMilliseconds: number }) {
    this.connection = new ClusterConnection({
      name: 'Prometheus',
      endpoint: { url: options.url },
      timeoutMilliseconds: options.timeoutMilliseconds,
      tokenHeaders: token => ({ authorization: `Bearer ${token}` }),
      explain,
    });
  }

  /** The present value of each series. A scalar comes as one sample without labels. */
  async query(
    query: string,
    signal?: AbortSignal,
  ): Promise<PrometheusSample[]> {
    const data = await this.get('query', { query }, signal);
    if (data?.resultType !== 'vector' && data?.resultType !== 'scalar') {
      throw new ClusterError('Prometheus did not answer with single values');
    }
    const results =
      data.resultType === 'vector'
        ? data.result
        : [{ metric: {}, value: data.result }];
    return results
      .map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }))
      .filter(({ value }) => Number.isFinite(value));
  }

  /** `start`, `end` and `step` are in milliseconds. `keepNonFinite` keeps the points that are NaN or infinite. */
  async queryRange(
    query: string,
    range: {
      start: number;
      end: number;
      step: number;
      keepNonFinite?: boolean;
    },
    signal?: AbortSignal,
  ): Promise<PrometheusSeries[]> {
    const { start, end, step, keepNonFinite } = range;
    const data = await this.get(
      'query_range',
      { query, start: start / 1000, end: end / 1000, step: step / 1000 },
      signal,
    );
    if (data?.resultType !== 'matrix') {
      throw new ClusterError('Prometheus did not answer with series');
    }
    return data.result.map(({ metric, values }) => ({
      labels: metric,
      points: values
        .map(([time, value]) => ({
          time: Math.round(time * 1000),
          value: Number(value.replace('Inf', 'Infinity')),
        }))
        .filter(({ value }) => keepNonFinite || Number.isFinite(value)),
    }));
  }

  private async get(
    endpoint: string,
    query: Record<string, string | number>,
    signal?: AbortSignal,
  ): Promise<Reply['data']> {
    const path = `/api/v1/${endpoint}`;
    const { body } = await this.connection.json<Reply>({ path, query, signal });
    return body.data;
  }
}

function explain(body: string): string {
  let message = body;
  try {
    message = String(JSON.parse(body).error ?? body);
  } catch {
    // A proxy in front refuses in plain text.
  }
  return message.split('\n')[0].slice(0, LONGEST_EXPLANATION);
}
