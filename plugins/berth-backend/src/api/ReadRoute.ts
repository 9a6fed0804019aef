import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { BerthApi } from '@berth/backstage-plugin-berth-common';
import { z } from 'zod';
import { Access, ReadScope } from '../access/Access';
import { CatalogReader } from '../catalog/CatalogReader';
import { BerthConfig } from '../config/readBerthConfig';
import { Inventory } from '../inventory/Inventory';
import { InventoryFeed } from '../inventory/InventoryFeed';
import { PoolSamples } from '../store/PoolSamples';

/** What routes answer from. */
export interface RouteSources {
  config: BerthConfig;
  access: Access;
  inventory: Inventory;
  feed: InventoryFeed;
  samples: PoolSamples;
  catalog: CatalogReader;
}

type Reply<Id extends keyof BerthApi> = Awaited<ReturnType<BerthApi[Id]>>;

/** A GET route under `/v1`. The router signs the caller in, asks the policy, parses the query and audits. */
export interface ReadRoute<
  Query = unknown,
  Id extends keyof BerthApi = keyof BerthApi,
> {
  /** The client's method for the route. Its result is the reply's type, here and in the OpenAPI file. */
  id: Id;
  path: string;
  summary: string;
  servicesOnly?: boolean;
  /** Each parameter needs a description. */
  query: z.ZodType<Query>;
  answer(
    request: {
      query: Query;
      scope: ReadScope;
      credentials: BackstageCredentials;
      /** Aborts when the caller hangs up or the backend stops. */
      signal: AbortSignal;
    },
    sources: RouteSources,
  ): Reply<Id> | Promise<Reply<Id>>;
}

/** Infers the query's type from its schema, and the reply's from the id. */
export function readRoute<Query, Id extends keyof BerthApi>(
  route: ReadRoute<Query, Id>,
): ReadRoute {
  return route;
}
