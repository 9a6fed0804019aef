import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { lexer, Token, walkTokens } from 'marked';

const NOT_OURS = ['node_modules', 'dist', 'dist-types', 'test-results'];

/** Names each relative link in the Markdown under `root` whose file or heading does not exist. */
export function findBrokenLinks(root: string): string[] {
  const pages = new Map(
    globSync('**/*.md', {
      cwd: root,
      exclude: path => NOT_OURS.includes(basename(path)),
    })
      .sort()
      .map(path => [path, readPage(join(root, path))]),
  );
  return [...pages].flatMap(([path, { links }]) =>
    links
      .filter(link => {
        const [file, anchor] = link.split('#').map(decodeURIComponent);
        const target = file ? join(dirname(path), file) : path;
        return (
          !existsSync(join(root, target)) ||
          (anchor && pages.get(target)?.anchors.has(anchor) === false)
        );
      })
      .map(link => `${path} links to ${link}, which does not exist.`),
  );
}

function readPage(file: string) {
  const slugger = new Slugger();
  const anchors = new Set<string>();
  const links: string[] = [];
  walkTokens(lexer(readFileSync(file, 'utf8')), token => {
    if (token.type === 'heading') {
      anchors.add(slugger.slug(textOf(token)));
    } else if (
      ['link', 'image'].includes(token.type) &&
      'href' in token &&
      !URL.canParse(token.href)
    ) {
      links.push(token.href);
    }
  });
  return { anchors, links };
}

function textOf(token: Token): string {
  if ('tokens' in token && token.tokens) {
    return token.tokens.map(textOf).join('');
  }
  return 'text' in token ? token.text : '';
}
