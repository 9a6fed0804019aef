import { createApp } from '@backstage/frontend-defaults';
import { createFrontendModule } from '@backstage/frontend-plugin-api';
import {
  NavContentBlueprint,
  SignInPageBlueprint,
} from '@backstage/plugin-app-react';
import catalogGraph from '@backstage/plugin-catalog-graph/alpha';
import notifications from '@backstage/plugin-notifications/alpha';
import org from '@backstage/plugin-org/alpha';
import scaffolder from '@backstage/plugin-scaffolder/alpha';
import userSettings from '@backstage/plugin-user-settings/alpha';
import berth from '@berth/backstage-plugin-berth';
import { catalogPlugin } from './catalog/catalogPlugin';
import { PortalSidebar } from './sidebar/PortalSidebar';
import { themes } from './theme/themes';

const shell = createFrontendModule({
  pluginId: 'app',
  extensions: [
    ...themes,
    NavContentBlueprint.make({ params: { component: PortalSidebar } }),
    SignInPageBlueprint.make({
      params: {
        loader: () =>
          import('./signIn/DemoSignInPage').then(m => m.DemoSignInPage),
      },
    }),
  ],
});

export const app = createApp({
  features: [
    berth,
    catalogGraph,
    catalogPlugin,
    notifications,
    org,
    scaffolder,
    userSettings,
    shell,
  ],
});
