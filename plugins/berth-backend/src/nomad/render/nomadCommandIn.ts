import { shellCommand } from '../../findings/shellCommand';

/** A `nomad` command line, with the region, if there is one, after the subcommand. */
export function nomadCommandIn(
  region: string | undefined,
  subcommand: string,
  ...words: string[]
): string {
  const flags = region ? [`-region=${region}`] : [];
  return shellCommand('nomad', ...subcommand.split(' '), ...flags, ...words);
}
