import { AuditorService, HttpAuthService } from '@backstage/backend-plugin-api';
import { NotAllowedError, toError } from '@backstage/errors';
import { ResourceType } from '@berth/backstage-plugin-berth-common';
import express, { Request, Response } from 'express';
import Router from 'express-promise-router';
import { z } from 'zod';
import { Access, ReadScope } from '../access/Access';
import { Inventory } from '../inventory/Inventory';
import { InventoryFeed } from '../inventory/InventoryFeed';
import { OperationRunner } from '../operations';
import { listClusters } from './listClusters';
import { listQuerySchema, listResources } from './listResources';
import { parseQuery } from './parseQuery';
import { filterSchema } from './selectResources';
import { summarizeVolumes, VOLUME_TYPES } from './summarizeVolumes';

const LISTS: Record<string, ResourceType[]> = {
  volumes: VOLUME_TYPES,
  pools: ['nomad-autoscaler-pool'],
  'node-pools': ['nomad-node-pool'],
  plugins: ['nomad-csi-plugin'],
};

const inventoryQuerySchema = z.strictObject({
  cluster: z.string().optional(),
  since: z.string().optional(),
  waitSeconds: z.coerce.number().min(0).max(55).default(25),
});

export interface RouterOptions {
  httpAuth: HttpAuthService;
  auditor: AuditorService;
  access: Access;
  inventory: Inventory;
  operations: OperationRunner;
  /** Aborts when the backend stops. */
  signal: AbortSignal;
}

export function createRouter(options: RouterOptions): express.Router {
  const { httpAuth, auditor, access, inventory, operations } = options;
  const feed = new InventoryFeed(inventory);
  const router = Router();

  function read(
    route: string,
    allow: Array<'user' | 'service'>,
    answer: (scope: ReadScope, request: Request, response: Response) => unknown,
  ) {
    router.get(`/v1/${route}`, async (request, response) => {
      const event = await auditor.createEvent({
        eventId: 'resource-fetch',
        request,
        meta: { queryType: route },
      });
      try {
        const scope = await access.readScope(
          await httpAuth.credentials(request, { allow }),
        );
        response.json(await answer(scope, request, response));
        await event.success();
      } catch (error) {
        await event.fail({ error: toError(error) });
        throw error;
      }
    });
  }

  read('clusters', ['user', 'service'], scope =>
    listClusters(inventory, scope),
  );

  for (const [route, types] of Object.entries(LISTS)) {
    read(route, ['user', 'service'], (scope, request) =>
      listResources(types, {
        inventory,
        scope,
        filter: parseQuery(listQuerySchema, request.query),
      }),
    );
  }

  read('volumes/summary', ['user', 'service'], (scope, request) =>
    summarizeVolumes({
      inventory,
      scope,
      filter: parseQuery(filterSchema, request.query),
    }),
  );

  read('inventory', ['service'], (scope, request, response) => {
    if (!scope.everything) {
      throw new NotAllowedError(
        'The inventory is for a service that may read every resource.',
      );
    }
    const { waitSeconds, ...query } = parseQuery(
      inventoryQuerySchema,
      request.query,
    );
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    return feed.poll({
      ...query,
      waitMilliseconds: waitSeconds * 1000,
      signal: AbortSignal.any([gone.signal, options.signal]),
    });
  });

  router.post(
    '/v1/operations/:id',
    express.json({ limit: '256kb' }),
    async (request, response) => {
      const credentials = await httpAuth.credentials(request, {
        allow: ['user', 'service'],
      });
      response.json(
        await operations.run({
          id: request.params.id,
          body: request.body,
          credentials,
          request,
        }),
      );
    },
  );

  return router;
}
