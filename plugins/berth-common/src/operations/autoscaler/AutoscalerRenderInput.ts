/**
 * The input of `berth:nomad:autoscaler:render`, once parsed.
 *
 * @public
 */
export interface AutoscalerRenderInput {
  cluster: string;
  region?: string;
  namespace: string;
  owner: string;
  name: string;
  datacenter: string;
  nodeClass?: string;
  nodePool?: string;
  jobNodePool: string;
  nomadAddress: string;
  clientCertificate: boolean;
  min: number;
  max: number;
  cpuTarget: number;
  memoryTarget: number;
  cooldown: string;
  drainDeadline: string;
  image: string;
  flavor: string;
  network: string;
  zones: string[];
  securityGroups: string[];
  nameAttribute: string;
  openstackRegion: string;
  openstackCa: boolean;
  autoscalerVersion: string;
  autoscalerChecksum: string;
  pluginVersion: string;
  pluginChecksum: string;
  targetPath?: string;
}
