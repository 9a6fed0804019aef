import { JobTask } from './JobTask';
import { expandTaskDirectories, toTaskPath } from './toTaskPath';

const SHELL_WORD = /(?:"[^"]*"|'[^']*'|[^\s"';&|()])+/g;

/**
 * Every value that a task gives a Go flag: in its arguments, in a `sh -c`
 * string, or in a start script that one of its templates writes.
 */
export function readFlag(task: JobTask, flag: string): string[] {
  const args = [task.command ?? '', ...task.args];
  const scripts = task.templates.filter(({ text }) =>
    text.includes(`-${flag}`),
  );
  const shellLines = args.filter(arg => !arg.startsWith('-') && /\s/.test(arg));
  const commands = [args, ...shellLines.map(splitShellWords)];
  if (scripts.length > 0) {
    const mentioned = new Set(commands.flat().map(toTaskPath));
    for (const script of scripts) {
      if (mentioned.has(toTaskPath(script.destination))) {
        commands.push(
          splitShellWords(expandTaskDirectories(script.text, script)),
        );
      }
    }
  }
  return commands.flatMap(words =>
    words.flatMap((word, index) => {
      const option = word.replace(/^--/, '-');
      if (option === `-${flag}`) return words.slice(index + 1, index + 2);
      return option.startsWith(`-${flag}=`)
        ? [option.slice(flag.length + 2)]
        : [];
    }),
  );
}

function splitShellWords(script: string): string[] {
  const code = script.replace(/\\\r?\n/g, ' ').replace(/(^|[ \t])#.*/gm, '');
  return (code.match(SHELL_WORD) ?? []).map(word => word.replace(/["']/g, ''));
}
