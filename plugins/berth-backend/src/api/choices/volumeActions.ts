import { VolumeAction } from '@berth/backstage-plugin-berth-common';
import { AnyResource } from '../../inventory/InventorySource';
import { Chooser } from './Chooser';

export function volumeActions(
  resource: AnyResource,
  chooser: Chooser,
): VolumeAction[] {
  const { cluster, namespace } = resource;
  if (namespace === undefined) {
    return [];
  }
  const mayUpdate = chooser.may('update', resource);
  const namespaceOwner = chooser.options.inventory
    .places(cluster)
    .namespaces.find(({ name }) => name === namespace)?.owner;
  const mayCreate = (type: 'nomad-csi-volume' | 'nomad-job') =>
    mayUpdate &&
    chooser.mayCreateIn({ cluster, namespace }, namespaceOwner, [type]);
  const isCsi = resource.type === 'nomad-csi-volume';
  const isNomad = isCsi || resource.type === 'nomad-host-volume';
  const isExpandable =
    isCsi ||
    (resource.type === 'kubernetes-volume-claim' &&
      resource.phase === 'Bound' &&
      resource.expandable === true);

  const allowed: Record<VolumeAction, boolean> = {
    expand: isExpandable && mayUpdate,
    snapshot: isCsi && mayUpdate,
    restore: isCsi && mayCreate('nomad-csi-volume'),
    mount: isNomad && mayCreate('nomad-job'),
    delete: isNomad && chooser.may('delete', resource),
  };
  return (Object.keys(allowed) as VolumeAction[]).filter(
    action => allowed[action],
  );
}
