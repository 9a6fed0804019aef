import { CinderPluginRenderInput } from '@berth/backstage-plugin-berth-common';

/** The input, and the names on which the files must agree. */
export interface CinderSetup extends CinderPluginRenderInput {
  /** Nomad sends a plugin's calls to any of its controllers, so two clouds must never share this. */
  pluginId: string;
  /** Nomad lets the controller's job, and not the node job, read this variable with no policy. */
  variable: string;
}
