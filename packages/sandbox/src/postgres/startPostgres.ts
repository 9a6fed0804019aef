import { withinSandbox } from '../process/withinSandbox';
import { launchPostgres, Postgres } from './launchPostgres';

/** Starts an empty PostgreSQL for a test. It ends with the sandbox at the latest. */
export function startPostgres(): Promise<Postgres> {
  return withinSandbox(async run => ({
    ...(await launchPostgres(run)),
    stop: () => run.stop(),
  }));
}
