import { AuthService, DiscoveryService } from '@backstage/backend-plugin-api';
import { Config } from '@backstage/config';
import { ResponseError } from '@backstage/errors';

/** An action that opens a pull request, and the hosts on which the portal can. */
export interface Publisher {
  /** Its key under `integrations`. */
  kind: string;
  action: string;
  urlOutput: string;
  hosts: string[];
}

const ACTIONS = [
  {
    kind: 'github',
    action: 'publish:github:pull-request',
    urlOutput: 'remoteUrl',
  },
  {
    kind: 'gitlab',
    action: 'publish:gitlab:merge-request',
    urlOutput: 'mergeRequestUrl',
  },
];

/** Those that have an integration in the config, and whose action the scaffolder has. */
export async function findPublishers(services: {
  config: Config;
  auth: AuthService;
  discovery: DiscoveryService;
  signal: AbortSignal;
}): Promise<Publisher[]> {
  const { config, auth, discovery, signal } = services;
  const configured = ACTIONS.map(each => ({
    ...each,
    hosts: (
      config.getOptionalConfigArray(`integrations.${each.kind}`) ?? []
    ).map(
      integration =>
        integration.getOptionalString('host') ?? `${each.kind}.com`,
    ),
  })).filter(({ hosts }) => hosts.length > 0);
  if (configured.length === 0) {
    return [];
  }
  const { token } = await auth.getPluginRequestToken({
    onBehalfOf: await auth.getOwnServiceCredentials(),
    targetPluginId: 'scaffolder',
  });
  const response = await fetch(
    `${await discovery.getBaseUrl('scaffolder')}/v2/actions`,
    {
      headers: { authorization: `Bearer ${token}` },
      signal,
    },
  );
  if (!response.ok) {
    throw await ResponseError.fromResponse(response);
  }
  const actions: Array<{ id: string }> = await response.json();
  return configured.filter(({ action }) =>
    actions.some(({ id }) => id === action),
  );
}
