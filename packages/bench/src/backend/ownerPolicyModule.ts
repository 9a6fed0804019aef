import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  isResourcePermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import {
  berthConditions,
  createBerthConditionalDecision,
} from '@berth/backstage-plugin-berth-backend';
import { RESOURCE_TYPE_BERTH_RESOURCE } from '@berth/backstage-plugin-berth-common';

/** Users read what their groups own, so each decision is a conditional one. */
export const ownerPolicyModule = createBackendModule({
  pluginId: 'permission',
  moduleId: 'owner-policy',
  register(env) {
    env.registerInit({
      deps: { policy: policyExtensionPoint, userInfo: coreServices.userInfo },
      async init({ policy, userInfo }) {
        policy.setPolicy({
          async handle({ permission }, user) {
            if (
              !user ||
              !isResourcePermission(permission, RESOURCE_TYPE_BERTH_RESOURCE)
            ) {
              return { result: AuthorizeResult.DENY };
            }
            const { ownershipEntityRefs: claims } = await userInfo.getUserInfo(
              user.credentials,
            );
            return createBerthConditionalDecision(
              permission,
              berthConditions.isOwner({ claims }),
            );
          },
        });
      },
    });
  },
});
