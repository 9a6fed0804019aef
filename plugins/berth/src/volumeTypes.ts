import { Volume } from '@berth/backstage-plugin-berth-common';

export const volumeTypes: Array<Volume['type']> = [
  'nomad-csi-volume',
  'nomad-host-volume',
  'nomad-docker-volume',
  'kubernetes-volume-claim',
];
