import { posix } from 'node:path';
import { HclError, parseHcl, readBlocks } from '../../hcl';
import { BlockReader, Setting, UNKNOWN } from './BlockReader';
import { JobTask, TaskTemplate } from './JobTask';
import { readFlag } from './readFlag';
import { expandTaskDirectories, toTaskPath } from './toTaskPath';

/** The templates that the autoscaler loads from a directory. It does not descend. */
export function templatesIn(
  directory: string,
  templates: TaskTemplate[],
): TaskTemplate[] {
  return templates.filter(({ destination }) => {
    const { dir, base } = posix.parse(toTaskPath(destination));
    return (
      dir === directory && /\.(hcl|json)$/.test(base) && !base.startsWith('.#')
    );
  });
}

/** Where a task's autoscaler looks for policies. The last flag wins, then the last config file. */
export function findPolicyDirectory(
  task: JobTask,
  templates: TaskTemplate[],
): Setting<string> {
  const directory =
    readFlag(task, 'policy-dir').at(-1) ||
    readFlag(task, 'config')
      .map(toTaskPath)
      .flatMap(path => [
        ...templates.filter(
          ({ destination }) => toTaskPath(destination) === path,
        ),
        ...templatesIn(path, templates).sort((a, b) =>
          toTaskPath(a.destination) < toTaskPath(b.destination) ? -1 : 1,
        ),
      ])
      .map(readAgentSetting)
      .findLast(Boolean);
  return typeof directory === 'string' ? toTaskPath(directory) : directory;
}

function readAgentSetting(config: TaskTemplate): Setting<string> {
  if (!config.text.includes('policy') || !config.text.includes('dir'))
    return undefined;
  const text = expandTaskDirectories(config.text, config);
  const { body } = parseHcl(text, { ...config, recoverAt: 'policy' });
  const blocks = readBlocks(body, 'policy');
  if (blocks.length !== 1) return blocks.length === 0 ? undefined : UNKNOWN;
  try {
    return new BlockReader(blocks[0], 'policy').text('dir');
  } catch (error) {
    if (error instanceof HclError) return UNKNOWN;
    throw error;
  }
}
