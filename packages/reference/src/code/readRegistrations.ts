import { createBackendPlugin } from '@backstage/backend-plugin-api';
import { ActionsServiceAction } from '@backstage/backend-plugin-api/alpha';
import { ResponseError } from '@backstage/errors';
import { MetadataResponse } from '@backstage/plugin-permission-common';
import {
  scaffolderActionsExtensionPoint,
  TemplateAction,
} from '@backstage/plugin-scaffolder-node';
import berthPlugin from '@berth/backstage-plugin-berth-backend';
import scaffolderModule from '@berth/backstage-plugin-scaffolder-backend-module-berth';
import { startOnLoopback } from './startOnLoopback';

export interface Registrations extends MetadataResponse {
  scaffolderActions: TemplateAction[];
  registryActions: ActionsServiceAction[];
}

/** Starts the plugin and its scaffolder module with no cluster, and asks what they told Backstage. */
export async function readRegistrations(): Promise<Registrations> {
  const scaffolderActions: TemplateAction[] = [];
  const scaffolder = createBackendPlugin({
    pluginId: 'scaffolder',
    register(env) {
      env.registerExtensionPoint(scaffolderActionsExtensionPoint, {
        addActions: (...actions) => scaffolderActions.push(...actions),
      });
      env.registerInit({ deps: {}, async init() {} });
    },
  });
  const backend = await startOnLoopback([
    berthPlugin,
    scaffolder,
    scaffolderModule,
  ]);

  async function get<Reply>(path: string): Promise<Reply> {
    const response = await fetch(`${backend.url}/api/berth/${path}`);
    if (!response.ok) {
      throw await ResponseError.fromResponse(response);
    }
    return response.json();
  }

  try {
    const { actions } = await get<{ actions: ActionsServiceAction[] }>(
      '.backstage/actions/v1/actions',
    );
    const metadata = await get<MetadataResponse>(
      '.well-known/backstage/permissions/metadata',
    );
    return { ...metadata, scaffolderActions, registryActions: actions };
  } finally {
    await backend.stop();
  }
}
