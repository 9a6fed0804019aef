import { InputError } from '@backstage/errors';
import { lexer, Tokens, walkTokens } from 'marked';
import { Step } from './Step';

function toStep(heading: string, { lang, text }: Tokens.Code): Step {
  const [first, ...others] = text.split('\n');
  const rest = others.join('\n');
  const named = (prefix: string) => {
    if (!first.startsWith(prefix)) {
      throw new InputError(
        `The ${lang} block under "${heading}" must start with "${prefix}" and its file.`,
      );
    }
    return first.slice(prefix.length);
  };
  switch (lang) {
    case 'sh':
      return { heading, kind: 'shell', script: text };
    case 'diff':
      return { heading, kind: 'edit', file: named('--- '), diff: rest };
    case 'yaml':
      return { heading, kind: 'config', file: named('# '), yaml: rest };
    default:
      throw new InputError(
        `The block under "${heading}" cannot be followed; mark it sh, diff or yaml, or text if it is no step.`,
      );
  }
}

/** The steps of a Markdown page, in order. */
export function parseGuide(markdown: string): Step[] {
  const steps: Step[] = [];
  let heading = '';
  walkTokens(lexer(markdown), token => {
    if (token.type === 'heading') {
      heading = token.text;
    } else if (token.type === 'code' && token.lang !== 'text') {
      steps.push(toStep(heading, token as Tokens.Code));
    }
  });
  return steps;
}
