import { listExternalVolumes, listSnapshots } from '../../nomad/listStorage';
import { NomadTarget } from './NomadTargets';

/** Asks a plugin what its storage holds now. */
export function storageOf(
  pluginId: string,
  { reader, place, config }: NomadTarget,
) {
  const { client, signal } = reader;
  const request = { client, signal, pluginId, namespace: place.namespace };
  return {
    disks: () => listExternalVolumes(request),
    snapshots: () => listSnapshots(request, config.csiSecrets.get(pluginId)),
  };
}
