import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as requestHttp } from 'node:http';
import { request as requestHttps } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { stopAfterAll } from './stopAfterAll';

/** A way to a cluster, on loopback, on which a test decides what becomes of each request. */
export class FaultProxy {
  static async start(upstream) {
    const proxy = new FaultProxy(upstream);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return stopAfterAll(proxy);
  }

  /**
   * Gets `{ method, url, body, response, send, relay }`. `send` has the cluster carry the request
   * out, with `url` as it then is, and resolves to the reply. `relay` also passes that on.
   */
  handle = exchange => exchange.relay();

  private hanging = false;
  private readonly replies = new Set();
  private readonly server = createServer((request, response) =>
    this.receive(request, response).catch(() => response.destroy()),
  );

  constructor(private readonly upstream) {}

  get address() {
    return `http://127.0.0.1:${this.server.address().port}`;
  }

  /** Leaves every connection open and silent, as a network that drops packets does. */
  hang() {
    this.hanging = true;
    this.handle = () => {};
    this.replies.forEach(reply => reply.unpipe());
  }

  /** Closes the connections that are open now. */
  cut() {
    this.server.closeAllConnections();
  }

  /** New requests get through again. Those that hang stay so. */
  mend() {
    this.hanging = false;
    this.handle = exchange => exchange.relay();
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private async receive(request, response) {
    const { method } = request;
    const { address, caFile } = this.upstream;
    const url = new URL(address + request.url);
    const body = await buffer(request);
    const send = async () => {
      const forwarded = (caFile ? requestHttps : requestHttp)(url, {
        method,
        headers: { ...request.headers, host: url.host },
        ca: caFile && readFileSync(caFile),
      });
      response.on('close', () => forwarded.destroy());
      forwarded.on('error', () => response.destroy()).end(body);
      const [reply] = await once(forwarded, 'response');
      return reply.on('error', () => response.destroy());
    };
    const relay = async () => {
      const reply = await send();
      this.replies.add(reply.on('close', () => this.replies.delete(reply)));
      if (this.hanging) {
        return;
      }
      response.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.pipe(response);
    };
    await this.handle({
      method,
      url,
      body: String(body),
      response,
      send,
      relay,
    });
  }
}
