import { mockServices } from '@backstage/backend-test-utils';
import { berthConditions } from '../core/access/permissionRules';

const TEAMS = {
  'user:default/developer': 'group:default/team-a',
  'user:default/visitor': 'group:default/team-b',
};

/** A feature for `startBerth`, with which a team's member sees only what the team owns. Others see everything. */
export const ownersOnlyPolicy = () =>
  mockServices.permissions.mock({
    async authorizeConditional(requests, { credentials }) {
      const team = TEAMS[credentials.principal.userEntityRef];
      return requests.map(() =>
        team
          ? {
              result: 'CONDITIONAL',
              pluginId: 'berth',
              resourceType: 'berth-resource',
              conditions: berthConditions.isOwner({ claims: [team] }),
            }
          : { result: 'ALLOW' },
      );
    },
  }).factory;
