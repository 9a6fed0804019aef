import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { ConflictError } from '@backstage/errors';
import { Knex } from 'knex';
import { hashOf } from './hashOf';

/** After a crash, this is how long the object stays locked. Replicas' clocks must agree much better than this. */
const LEASE_MILLISECONDS = 20_000;
const LONGEST_WAIT_MILLISECONDS = 45_000;

/** Runs `work` while no other request, on any replica, holds one of these names. */
export async function withLocks<Result>(
  database: Knex,
  names: string[],
  work: () => Promise<Result>,
): Promise<Result> {
  if (names.length === 0) {
    return work();
  }
  const holder = randomUUID();
  const locks = () =>
    database<{ name: string; holder: string; expires_at: number }>('locks');
  const renewal = setInterval(() => {
    locks()
      .where({ holder })
      .update({ expires_at: Date.now() + LEASE_MILLISECONDS })
      .catch(() => {});
  }, LEASE_MILLISECONDS / 4);

  async function tryToTake(name: string): Promise<boolean> {
    await locks().where({ name }).where('expires_at', '<', Date.now()).delete();
    await locks()
      .insert({ name, holder, expires_at: Date.now() + LEASE_MILLISECONDS })
      .onConflict('name')
      .ignore();
    return Boolean(await locks().where({ name, holder }).first());
  }

  try {
    const deadline = Date.now() + LONGEST_WAIT_MILLISECONDS;
    // In one order for all, so that two requests never wait for each other.
    for (const name of [...new Set(names)].map(each => hashOf(each)).sort()) {
      while (!(await tryToTake(name))) {
        if (Date.now() > deadline) {
          throw new ConflictError(
            'Another change of this is still under way. Try again when it has ended.',
          );
        }
        await setTimeout(50 + Math.random() * 100);
      }
    }
    return await work();
  } finally {
    clearInterval(renewal);
    // Should this fail, the lease runs out.
    await locks()
      .where({ holder })
      .delete()
      .catch(() => {});
  }
}
