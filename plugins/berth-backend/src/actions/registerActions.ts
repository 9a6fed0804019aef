import {
  AuditorService,
  AuthService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { toError } from '@backstage/errors';
import { Access } from '../access/Access';
import { BerthConfig } from '../config/readBerthConfig';
import { Inventory } from '../inventory/Inventory';
import { abridge } from './abridge';
import { readActions } from './readActions';

/** Registers each action, so that it asks the policy for its caller and is audited, as a route is. */
export function registerActions(options: {
  actionsRegistry: ActionsRegistryService;
  auditor: AuditorService;
  auth: AuthService;
  config: BerthConfig;
  access: Access;
  inventory: Inventory;
}): void {
  const { actionsRegistry, auditor, auth, config, access, inventory } = options;
  const nameOf = (credentials: BackstageCredentials) => {
    if (auth.isPrincipal(credentials, 'user')) {
      return credentials.principal.userEntityRef;
    }
    return auth.isPrincipal(credentials, 'service')
      ? credentials.principal.subject
      : undefined;
  };

  const kubernetesOnly =
    config.kubernetes.length > 0 && config.nomad.length === 0;
  for (const action of readActions.filter(
    ({ nomadOnly }) => !(nomadOnly && kubernetesOnly),
  )) {
    const { name, title, description } = action;
    actionsRegistry.register({
      name,
      title,
      description,
      attributes: { readOnly: true, destructive: false, idempotent: true },
      schema: { input: () => action.input, output: () => action.output },
      async action({ input, credentials }) {
        const event = await auditor.createEvent({
          eventId: 'resource-fetch',
          // The registry passes no request, from which the auditor would learn the actor.
          meta: {
            queryType: 'action',
            action: name,
            caller: nameOf(credentials),
          },
        });
        try {
          const scope = await access.readScope(credentials);
          const output = abridge(
            action.output.parse(action.answer(input, { inventory, scope })),
          );
          await event.success();
          return { output };
        } catch (error) {
          await event.fail({ error: toError(error) });
          throw error;
        }
      },
    });
  }
}
