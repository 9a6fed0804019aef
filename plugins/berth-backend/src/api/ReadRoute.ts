import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { z } from 'zod';
import { ReadScope } from '../access/Access';

/** A GET route under `/v1`. The router signs the caller in, asks the policy, parses the query and audits. */
export interface ReadRoute<Query = unknown> {
  path: string;
  servicesOnly?: boolean;
  query: z.ZodType<Query>;
  answer(request: {
    query: Query;
    scope: ReadScope;
    credentials: BackstageCredentials;
    /** Aborts when the caller hangs up or the backend stops. */
    signal: AbortSignal;
  }): object | Promise<object>;
}

/** Infers the query's type from its schema. */
export function readRoute<Query>(route: ReadRoute<Query>): ReadRoute {
  return route;
}
