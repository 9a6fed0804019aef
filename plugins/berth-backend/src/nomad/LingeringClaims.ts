import { Allocation } from './collections/allocations';
import { CsiVolume, CsiVolumeDetail } from './collections/csiVolumes';
import { Entry } from './sync/CollectionReader';

/** Remembers since when claims have outlived their allocations. Nomad keeps no such time. */
export class LingeringClaims {
  private since = new Map<string, number>();

  constructor(private readonly graceMilliseconds: number) {}

  observe(
    volumes: Entry<CsiVolume, CsiVolumeDetail>[],
    unfinished: Entry<Allocation>[],
  ): void {
    const live = new Set(unfinished.map(({ item }) => item.id));
    const lingering = volumes
      .flatMap(({ detail }) => detail?.claims ?? [])
      .filter(({ allocationId }) => !live.has(allocationId));
    this.since = new Map(
      lingering.map(({ allocationId }) => [
        allocationId,
        this.since.get(allocationId) ?? Date.now(),
      ]),
    );
  }

  /** The ids of the allocations whose claims should have been released by now. */
  pastGrace(): Set<string> {
    const latest = Date.now() - this.graceMilliseconds;
    return new Set(
      [...this.since].filter(([, since]) => since <= latest).map(([id]) => id),
    );
  }
}
