import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { AuthenticationError, InputError } from '@backstage/errors';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';
import { DEMO_USERS } from './demoUsers';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/;

/** Throws unless it is safe to let anyone who reaches the portal sign in. */
export function assertSafeForDemo(config: Config): void {
  const host = config.getOptional('backend.listen.host');
  if (typeof host !== 'string' || !LOOPBACK.test(host)) {
    throw new InputError(
      'The demo sign-in has no passwords, so backend.listen.host must be 127.0.0.1.',
    );
  }
  if (!config.getOptionalBoolean('permission.enabled')) {
    throw new InputError(
      'The demo sign-in has no passwords, so permission.enabled must be true.',
    );
  }
}

const authenticator = createProxyAuthenticator({
  defaultProfileTransform: async ({
    name,
  }: {
    name: string;
    group: string;
  }) => ({
    profile: { displayName: name },
  }),
  initialize: () => undefined,
  async authenticate({ req }) {
    // A page elsewhere can point its own host name at 127.0.0.1, and a proxy can forward here.
    if (!LOOPBACK.test(req.hostname) || req.header('x-forwarded-for')) {
      throw new AuthenticationError(
        'The demo sign-in works only on a loopback address.',
      );
    }
    const name = req.header('x-berth-demo-user') ?? '';
    const group = DEMO_USERS.get(name);
    if (!group) {
      throw new AuthenticationError(
        `The demo users are ${[...DEMO_USERS.keys()].join(', ')}.`,
      );
    }
    return { result: { name, group } };
  },
});

export const demoSignInModule = createBackendModule({
  pluginId: 'auth',
  moduleId: 'demo-sign-in',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        providers: authProvidersExtensionPoint,
      },
      async init({ config, providers }) {
        assertSafeForDemo(config);
        providers.registerProvider({
          providerId: 'demo',
          factory: createProxyAuthProviderFactory({
            authenticator,
            signInResolver: ({ result }, context) => {
              const sub = `user:default/${result.name}`;
              return context.issueToken({
                claims: { sub, ent: [sub, result.group] },
              });
            },
          }),
        });
      },
    });
  },
});
