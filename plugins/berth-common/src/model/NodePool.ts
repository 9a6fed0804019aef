import { NomadNodeSummary } from './NomadNode';
import { Resource } from './Resource';

/**
 * An item of `GET /node-pools`.
 *
 * @public
 */
export interface NomadNodePool extends Resource {
  type: 'nomad-node-pool';
  description?: string;
  nodes: NomadNodeSummary[];
}
