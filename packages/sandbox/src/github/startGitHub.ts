import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, IncomingMessage } from 'node:http';
import { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export const GITHUB_TOKEN = 'demo-github-token';

type Files = Record<string, string>;
type Reply = [status: number, body: unknown];

/** The fields of all the requests that the stand-in takes. */
interface Body {
  content: string;
  encoding: 'base64' | 'utf-8';
  tree: string & Array<{ path: string; sha: string }>;
  ref: string;
  sha: string;
  head: string;
  base: string;
  title: string;
  body: string;
}

const NOT_FOUND: Reply = [404, { message: 'Not Found' }];
const newSha = () => randomBytes(20).toString('hex');

/**
 * Answers the calls with which Backstage opens a pull request, for any repository of the owner `demo`,
 * each of which is empty. A pull request's own address gives its title, text and files as JSON.
 */
class GitHub {
  private readonly blobs = new Map<string, string>();
  /** By the sha of a tree or a commit, or by the name of a branch. */
  private readonly contents = new Map<string, Files | undefined>();
  private readonly pulls: object[] = [];

  async answer(request: IncomingMessage): Promise<Reply> {
    const { method, headers } = request;
    const [path] = request.url!.split('?');
    const number = /^\/pull\/(\d+)$/.exec(path)?.[1];
    if (number) {
      const pull = this.pulls[Number(number) - 1];
      return pull ? [200, pull] : NOT_FOUND;
    }
    if (!headers.authorization?.endsWith(` ${GITHUB_TOKEN}`)) {
      return [401, { message: 'Bad credentials' }];
    }
    const body = (method === 'POST' ? await json(request) : {}) as Body;
    if (path === '/api/graphql') {
      return [200, { data: { repository: { ref: null } } }];
    }
    const route = /^\/api\/v3\/repos\/demo\/[\w.-]+(.*)$/.exec(path)?.[1];
    const sha = newSha();
    switch (`${method} ${route}`) {
      case 'GET ':
        return [200, { default_branch: 'main', permissions: { push: true } }];
      case 'GET /commits':
        return [200, [{ sha, commit: { tree: { sha } } }]];
      case 'POST /git/blobs':
        this.blobs.set(
          sha,
          Buffer.from(body.content, body.encoding).toString(),
        );
        return [201, { sha }];
      case 'POST /git/trees':
        this.contents.set(
          sha,
          Object.fromEntries(
            body.tree.map(file => [file.path, this.blobs.get(file.sha)!]),
          ),
        );
        return [201, { sha }];
      case 'POST /git/commits':
        this.contents.set(sha, this.contents.get(body.tree));
        return [201, { sha }];
      case 'POST /git/refs':
        this.contents.set(
          body.ref.replace('refs/heads/', ''),
          this.contents.get(body.sha),
        );
        return [201, { ref: body.ref }];
      case 'POST /pulls':
        return this.open(body, `http://${headers.host}`);
      default:
        return NOT_FOUND;
    }
  }

  private open({ title, body, head, base }: Body, address: string): Reply {
    const files = this.contents.get(head.replace(/^demo:/, ''));
    if (!files || !title) {
      return [422, { message: 'Validation Failed' }];
    }
    const number = this.pulls.push({ title, body, files });
    return [
      201,
      { number, html_url: `${address}/pull/${number}`, base: { ref: base } },
    ];
  }
}

/** Resolves to the stand-in's address. It ends with this process. */
export async function startGitHub(): Promise<string> {
  const github = new GitHub();
  const server = createServer(async (request, response) => {
    const [status, body] = await github
      .answer(request)
      .catch((): Reply => [400, { message: 'Problems parsing JSON' }]);
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body, undefined, 2));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
