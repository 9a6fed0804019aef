import { readConnection } from '@berth/sandbox';

/** A test in which a job mounts a volume. Without root it is skipped, and says why. */
export function itAsRoot(name, body) {
  const { canClaim } = readConnection().nomad;
  const define = canClaim ? it : it.skip;
  define(canClaim ? name : `${name} (only root can mount a volume)`, body);
}
