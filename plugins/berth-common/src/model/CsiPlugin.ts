import { Resource } from './Resource';

/**
 * An item of `GET /plugins`.
 *
 * @public
 */
export interface NomadCsiPlugin extends Resource {
  type: 'nomad-csi-plugin';
  provider?: string;
  controllerRequired: boolean;
  controllersHealthy: number;
  nodesHealthy: number;
}
