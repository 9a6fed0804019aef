import { setTimeout } from 'node:timers/promises';
import { AuthService } from '@backstage/backend-plugin-api';
import { ANNOTATION_LOCATION } from '@backstage/catalog-model';
import {
  CatalogService,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import {
  BerthApi,
  CompleteScope,
  InventoryUpdate,
} from '@berth/backstage-plugin-berth-common';
import { HeldEntities } from './HeldEntities';
import { ConfiguredCluster } from './readClusters';
import { locationOf, toEntity } from './toEntity';

/** Only the replica that gave a cursor knows it, so behind a load balancer every poll may bring a snapshot at once. */
const SNAPSHOT_REST_MILLISECONDS = 10_000;

export interface ClusterSyncOptions {
  cluster: ConfiguredCluster;
  berth: Pick<BerthApi, 'pollInventory'>;
  catalog: CatalogService;
  auth: AuthService;
}

/**
 * Carries one cluster's inventory to the catalog. It never makes a full mutation,
 * which would remove whatever the backend could not read just then.
 */
export class ClusterSync {
  private cursor?: string;
  private held = new HeldEntities([]);
  private lagMilliseconds = 0;
  private restsUntil = 0;
  private skipped = false;

  constructor(private readonly options: ClusterSyncOptions) {}

  /** Makes the next step compare everything with the catalog. */
  restart(): void {
    this.cursor = undefined;
  }

  /** Waits for one update and applies it. */
  async step(
    connection: EntityProviderConnection,
    options: { waitSeconds: number; signal: AbortSignal },
  ): Promise<InventoryUpdate> {
    const { cluster, berth, auth } = this.options;
    const since = this.cursor;
    if (since && Date.now() < this.restsUntil) {
      await setTimeout(this.restsUntil - Date.now(), undefined, options);
    }
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'berth',
    });
    const waitSeconds = Math.min(
      options.waitSeconds,
      Math.ceil(this.held.untilNextHeldFor(this.lagMilliseconds) / 1000),
    );
    const update = await berth.pollInventory(
      { cluster: cluster.name, since, waitSeconds },
      { token, signal: options.signal },
    );
    // If the mutation fails, what was taken from `held` has to be read again.
    this.restart();
    if (update.unreachable && (this.skipped || update.kind === 'snapshot')) {
      // This replica's last good data may be older than what another has written.
      this.skipped = true;
    } else if (this.skipped && update.kind === 'delta') {
      // The cluster is back. With no cursor, the next step makes up for what was skipped.
      return update;
    } else {
      await this.apply(update, connection);
      this.skipped = false;
    }
    this.cursor = update.cursor;
    if (since && update.kind === 'snapshot') {
      this.restsUntil = Date.now() + SNAPSHOT_REST_MILLISECONDS;
    }
    return update;
  }

  private async apply(
    update: InventoryUpdate,
    connection: EntityProviderConnection,
  ): Promise<void> {
    if (update.kind === 'snapshot') {
      this.held = await this.readCatalog();
    }
    const locationKey = locationOf(this.options.cluster.name);
    const added = update.items
      .map(toEntity)
      .filter(entity => !this.held.confirm(entity));
    this.lagMilliseconds = (update.lagSeconds ?? 0) * 1000;
    const removed = new Set([
      ...update.removed,
      ...this.held.take(this.settledBy(update.complete), this.lagMilliseconds),
    ]);

    if (added.length > 0 || removed.size > 0) {
      await connection.applyMutation({
        type: 'delta',
        added: added.map(entity => ({ entity, locationKey })),
        removed: Array.from(removed, entityRef => ({ entityRef, locationKey })),
      });
    }
  }

  /** Whether an entity in this place that the inventory lacks is known not to belong in the catalog. */
  private settledBy(complete: CompleteScope[]) {
    const key = ({ region, type, namespace }: Omit<CompleteScope, 'cluster'>) =>
      JSON.stringify([region, type, namespace]);
    const scopes = new Set(complete.map(key));
    const { regions } = this.options.cluster;
    return (place: Omit<CompleteScope, 'cluster'>) =>
      scopes.has(key(place)) ||
      (place.namespace !== undefined &&
        scopes.has(key({ ...place, namespace: '*' }))) ||
      (place.region !== undefined &&
        regions !== undefined &&
        !regions.includes(place.region));
  }

  private async readCatalog(): Promise<HeldEntities> {
    const { cluster, catalog, auth } = this.options;
    const { items } = await catalog.getEntities(
      {
        filter: {
          [`metadata.annotations.${ANNOTATION_LOCATION}`]: locationOf(
            cluster.name,
          ),
        },
        fields: ['kind', 'metadata', 'spec'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    return new HeldEntities(items, this.held);
  }
}
