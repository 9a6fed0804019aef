import {
  ClusterConnection,
  ClusterError,
  ClusterRequest,
  Endpoint,
  pause,
} from '@berth/backstage-plugin-berth-node';
import pLimit from 'p-limit';

/** Nomad refuses the 101st connection of an address, and several replicas may share one. */
const READS_AT_ONCE = 8;
const PAGE_SIZE = 2500;

export type NomadQuery = Pick<
  ClusterRequest,
  'path' | 'query' | 'headers' | 'secrets'
> & {
  /** Set on a list that an older Nomad does not have, and answers with no body at all. */
  mayBeUnknown?: boolean;
};

export function connectToNomad(options: {
  name: string;
  endpoint: Endpoint;
  timeoutMilliseconds: number;
}): ClusterConnection {
  return new ClusterConnection({
    ...options,
    tokenHeaders: token => ({ 'x-nomad-token': token }),
    explain: body => body.replace(/\s+/g, ' ').trim().slice(0, 800),
  });
}

/** Reads one region of a Nomad cluster. */
export class NomadClient {
  private readonly limit = pLimit(READS_AT_ONCE);

  constructor(
    private readonly connection: ClusterConnection,
    readonly region: string,
  ) {}

  async get<Body>(request: NomadQuery, signal: AbortSignal): Promise<Body> {
    return (await this.read<Body>(request, signal)).body;
  }

  /** Reads every page, or rejects. `index` is that of the first page, so that no later change is missed. */
  async list<Stub>(
    request: NomadQuery,
    signal: AbortSignal,
  ): Promise<{ stubs: Stub[]; index: number }> {
    const pages: Stub[][] = [];
    const tokens = new Set<string | undefined>();
    let index: number | undefined;
    let token: string | undefined;
    do {
      tokens.add(token);
      const query = {
        per_page: PAGE_SIZE,
        ...request.query,
        next_token: token,
      };
      const { body, headers } = await this.read<Stub[]>(
        { ...request, query },
        signal,
      );
      token = nextToken(headers);
      if (!Array.isArray(body) || (token !== undefined && tokens.has(token))) {
        throw new ClusterError(
          `The reply to ${request.path} is not a list that ends`,
        );
      }
      pages.push(body);
      index ??= indexOf(headers);
    } while (token !== undefined);
    return { stubs: pages.flat(), index };
  }

  /** Resolves to the list's index when it has moved past `index`, or after the wait. A watch takes no read slot. */
  async watch(
    request: NomadQuery,
    options: { index: number; waitMilliseconds: number; signal: AbortSignal },
  ): Promise<number> {
    const { index, waitMilliseconds, signal } = options;
    const reply = await this.connection.send(
      {
        path: request.path,
        // Index 0, which an empty table has, would not block.
        query: {
          ...request.query,
          region: this.region,
          per_page: 1,
          index: index || 1,
          wait: `${waitMilliseconds}ms`,
        },
        // Nomad adds up to a sixteenth as jitter.
        holdMilliseconds: Math.ceil((waitMilliseconds * 17) / 16),
        signal,
      },
      async response => ({
        isEmpty: (await response.arrayBuffer()).byteLength === 0,
        index: indexOf(response.headers),
      }),
    );
    // Such a reply comes at once.
    if (request.mayBeUnknown && reply.isEmpty) {
      await pause(waitMilliseconds, signal);
    }
    return reply.index;
  }

  private read<Body>(request: NomadQuery, signal: AbortSignal) {
    return this.limit(() =>
      this.connection.send(
        {
          ...request,
          query: { ...request.query, region: this.region },
          signal,
        },
        async response => ({
          body: JSON.parse(
            (await response.text()) || (request.mayBeUnknown ? '[]' : ''),
          ) as Body,
          headers: response.headers,
        }),
      ),
    );
  }
}

function indexOf(headers: Headers): number {
  return Number(headers.get('x-nomad-index'));
}

// The token holds an id, which Nomad sends as UTF-8 and fetch reads as Latin-1.
function nextToken(headers: Headers): string | undefined {
  const token = headers.get('x-nomad-nexttoken');
  return token ? Buffer.from(token, 'latin1').toString() : undefined;
}
