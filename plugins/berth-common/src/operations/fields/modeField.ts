import { z } from 'zod/v3';

export function modeField() {
  return z
    .enum(['apply', 'render'])
    .default('apply')
    .describe(
      'apply writes to the cluster; render only writes files to the workspace, for a pull request',
    );
}
