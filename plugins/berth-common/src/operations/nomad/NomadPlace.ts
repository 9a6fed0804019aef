/**
 * Where in Nomad an operation acts.
 *
 * @public
 */
export interface NomadPlace {
  cluster: string;
  region?: string;
  namespace: string;
}

/**
 * An existing Nomad volume.
 *
 * @public
 */
export interface NomadVolumeAddress extends NomadPlace {
  id: string;
}
