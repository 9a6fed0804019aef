import { ServiceUnavailableError } from '@backstage/errors';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'undici';

/** PEM files. Without a certificate and key, only the server is verified. */
export interface TlsFiles {
  caFile: string;
  certFile?: string;
  keyFile?: string;
}

/**
 * JSON over HTTP with a bearer token, which Nomad, Kubernetes and the portal
 * all accept, or with headers of its own. A PATCH is sent as a merge patch.
 */
export class ApiClient {
  readonly #address: string;
  readonly #headers: Record<string, string | undefined>;
  readonly #dispatcher: Agent;

  constructor(options: {
    address: string;
    token?: string;
    headers?: Record<string, string>;
    tls?: TlsFiles;
  }) {
    const read = (file?: string) => (file ? readFileSync(file) : undefined);
    this.#address = options.address;
    this.#headers = {
      authorization: options.token && `Bearer ${options.token}`,
      ...options.headers,
    };
    this.#dispatcher = new Agent({
      headersTimeout: 60_000,
      connect: {
        ca: read(options.tls?.caFile),
        cert: read(options.tls?.certFile),
        key: read(options.tls?.keyFile),
      },
    });
  }

  /** Returns the reply's body, and throws unless the status is 2xx. */
  async request<T = unknown>(method: string, path: string, body?: unknown) {
    const reply = await this.send<T>(method, path, body);
    if (reply.status >= 300) {
      throw new ServiceUnavailableError(
        `${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`,
      );
    }
    return reply.body;
  }

  /** Returns any reply. A body that is not JSON comes back as text. */
  async send<T = unknown>(method: string, path: string, body?: unknown) {
    const reply = await request(`${this.#address}${path}`, {
      dispatcher: this.#dispatcher,
      method,
      headers: {
        ...this.#headers,
        'content-type':
          method === 'PATCH'
            ? 'application/merge-patch+json'
            : 'application/json',
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await reply.body.text();
    const isJson = text && reply.headers['content-type']?.includes('json');
    return {
      status: reply.statusCode,
      body: (isJson ? JSON.parse(text) : text) as T,
    };
  }
}
