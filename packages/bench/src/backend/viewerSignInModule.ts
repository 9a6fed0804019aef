import { randomUUID } from 'node:crypto';
import { createBackendModule } from '@backstage/backend-plugin-api';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';

/** Each sign-in makes another member of team-a. */
export const viewerSignInModule = createBackendModule({
  pluginId: 'auth',
  moduleId: 'viewer-sign-in',
  register(env) {
    env.registerInit({
      deps: { providers: authProvidersExtensionPoint },
      async init({ providers }) {
        providers.registerProvider({
          providerId: 'viewer',
          factory: createProxyAuthProviderFactory({
            authenticator: createProxyAuthenticator({
              defaultProfileTransform: async () => ({ profile: {} }),
              initialize: () => undefined,
              authenticate: async () => ({ result: {} }),
            }),
            signInResolver(_, context) {
              const sub = `user:default/${randomUUID()}`;
              return context.issueToken({
                claims: { sub, ent: [sub, 'group:default/team-a'] },
              });
            },
          }),
        });
      },
    });
  },
});
