import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { PolicyReading, readPolicyFile } from '../../autoscaling';
import { PolicyFileConfig } from '../../config/readNomadClusters';
import { ReadHealth } from '../../inventory/ReadHealth';

/** One of `policyFiles`. While it cannot be read, its last content stands. */
export class PolicyFile {
  readonly health: ReadHealth;
  reading?: PolicyReading;

  constructor(
    readonly config: PolicyFileConfig,
    logger: LoggerService,
  ) {
    this.health = new ReadHealth(
      `the policy file ${basename(config.path)}`,
      logger,
    );
  }

  async refresh(): Promise<void> {
    try {
      const text = await readFile(this.config.path, 'utf8');
      this.reading = readPolicyFile({ name: basename(this.config.path), text });
      this.health.succeed();
    } catch (error) {
      // The message would tell every viewer a path on the portal's machine.
      this.health.fail(new Error(String(toError(error).code)));
    }
  }
}
