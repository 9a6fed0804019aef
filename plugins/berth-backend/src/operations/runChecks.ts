import { ConflictError, InputError, NotFoundError } from '@backstage/errors';
import { OperationCheck } from '@berth/backstage-plugin-berth-common';
import { hasStatus } from '../connection/ClusterError';

// When checks fail in several ways, the first of these decides the status.
const REFUSALS = [
  ['conflict', ConflictError],
  ['not-found', NotFoundError],
  ['invalid', InputError],
] as const;

export interface Verdict {
  message: string;
  /** Absent when the check passed. */
  failure?: (typeof REFUSALS)[number][0];
}

export interface Check {
  name: string;
  run(): Promise<Verdict>;
}

/** Runs every check, and throws one error for all that failed. */
export async function runChecks(checks: Check[]): Promise<OperationCheck[]> {
  const results = await Promise.all(checks.map(runCheck));
  const refusal = REFUSALS.find(([kind]) =>
    results.some(({ failure }) => failure === kind),
  );
  if (refusal) {
    const [, Refusal] = refusal;
    const lines = results
      .filter(({ failure }) => failure)
      .map(({ name, message }) => `- ${name}: ${message}`);
    throw new Refusal(`Nothing was changed, because:\n${lines.join('\n')}`);
  }
  return results.map(({ name, status, message }) => ({
    name,
    status,
    message,
  }));
}

async function runCheck(check: Check): Promise<OperationCheck & Verdict> {
  const { name } = check;
  try {
    const verdict = await check.run();
    return { name, status: verdict.failure ? 'failed' : 'passed', ...verdict };
  } catch (error) {
    if (!hasStatus(error, 403)) {
      throw error;
    }
    return {
      name,
      status: 'not-checked',
      message: `Berth's credential may not check this. ${error.message}`,
    };
  }
}
