import { Volume, VolumeAction } from '@berth/backstage-plugin-berth-common';

export interface PrefilledTemplate {
  name: string;
  values: Record<string, unknown>;
}

export const EXPAND_CLAIM = 'expand-claim';

/** The template that does this to a volume. A deletion's confirmation is left for the user to type. */
export function templateFor(
  action: Exclude<VolumeAction, 'restore'>,
  volume: Volume,
): PrefilledTemplate {
  const { type, cluster, region, namespace, id, owner } = volume;
  const place = { cluster, region, namespace };
  if (action === 'mount') {
    // A job asks for a CSI volume by its id, and for a host volume by its name.
    const source = type === 'nomad-csi-volume' ? id : volume.name;
    return {
      name: 'nomad-stateful-service',
      values: { ...place, owner, volumes: [{ source }] },
    };
  }
  const names = {
    expand:
      type === 'kubernetes-volume-claim' ? EXPAND_CLAIM : 'expand-nomad-volume',
    snapshot: 'snapshot-nomad-volume',
    delete: 'delete-nomad-volume',
  };
  return { name: names[action], values: { ...place, id } };
}
