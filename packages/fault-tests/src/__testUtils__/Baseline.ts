import { eventually } from './eventually';

/** What a portal had of a cluster before a fault, and what must hold during and after it. */
export class Baseline {
  /** Waits until the cluster is read without fault, and the catalog has all of it. */
  static take(portal, cluster) {
    const { name } = cluster;
    return eventually(async () => {
      expect(await portal.status(name)).toMatchObject({ state: 'ok' });
      const volumes = await portal.volumes({ cluster: name });
      expect(volumes.filter(({ stale }) => stale)).toEqual([]);
      expect(volumes.map(({ id }) => id)).toEqual(
        expect.arrayContaining([...cluster.volumeIds]),
      );
      const { items } = await portal.berth.pollInventory({ cluster: name });
      const entities = await portal.entities(name);
      expect(
        entities.map(each => `resource:default/${each.name}`).sort(),
      ).toEqual(items.map(({ entityRef }) => entityRef).sort());
      return new Baseline(portal, cluster, volumes, entities);
    });
  }

  constructor(
    private readonly portal,
    private readonly cluster,
    readonly volumes,
    readonly entities,
  ) {}

  /** The routes still have every volume, `isStale` picks those that are marked so, and the catalog is as it was. */
  async expectStale(status, isStale = () => true) {
    const { portal, cluster } = this;
    const summarize = (volumes, staleness) =>
      Object.fromEntries(
        volumes.map(each => [each.entityRef, [each.owner, staleness(each)]]),
      );
    await eventually(async () => {
      expect(await portal.status(cluster.name)).toMatchObject(status);
      const volumes = await portal.volumes({ cluster: cluster.name });
      expect(summarize(volumes, ({ stale }) => stale)).toEqual(
        summarize(this.volumes, isStale),
      );
    });
    expect(await portal.entities(cluster.name)).toEqual(this.entities);
  }

  /**
   * Makes one more volume, and waits until the catalog has it. Whatever the fault led Berth
   * to remove would have been removed by then, so the rest must be as they were. Returns the new baseline.
   */
  async expectRecovery({
    added = [],
    removed = [],
    portal = this.portal,
  } = {}) {
    const fresh = [...added, await this.cluster.addVolume()];
    const after = await eventually(async () => {
      const now = await Baseline.take(portal, this.cluster);
      expect(now.entities.filter(({ id }) => removed.includes(id))).toEqual([]);
      return now;
    });
    const { entities } = after;
    expect(entities.filter(({ id }) => fresh.includes(id))).toHaveLength(
      fresh.length,
    );
    expect(entities.filter(({ id }) => !fresh.includes(id))).toEqual(
      this.entities.filter(({ id }) => !removed.includes(id)),
    );
    return after;
  }
}
