import { block, HclBlock } from '../../hcl/write';

/** A task's template. A key that its Nomad variable lacks stops the task, and is not read as empty. */
export function templateBlock(options: {
  destination: string;
  data: string;
  env?: true;
}): HclBlock {
  const { destination, data, env } = options;
  return block(
    'template',
    {
      destination,
      env,
      error_on_missing_key: data.includes('{{') || undefined,
    },
    { data: { heredoc: data } },
  );
}
