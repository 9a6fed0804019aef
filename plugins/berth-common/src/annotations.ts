/**
 * The name of the configured cluster that an entity comes from.
 *
 * @public
 */
export const ANNOTATION_CLUSTER = 'berth/cluster';

/**
 * The exact upstream id of an entity.
 *
 * @public
 */
export const ANNOTATION_ID = 'berth/id';

/**
 * The Nomad region of an entity.
 *
 * @public
 */
export const ANNOTATION_REGION = 'berth/region';

/**
 * The Nomad or Kubernetes namespace of an entity.
 *
 * @public
 */
export const ANNOTATION_NAMESPACE = 'berth/namespace';

/**
 * On a Kubernetes namespace or an object that Berth made: its owner in the catalog.
 *
 * @public
 */
export const ANNOTATION_OWNER = 'berth/owner';

/**
 * The annotations of other plugins that tie a component to what it runs.
 *
 * @public
 */
export const componentAnnotations = {
  nomadJobId: 'nomad.io/job-id',
  nomadGroup: 'nomad.io/group',
  nomadNamespace: 'nomad.io/namespace',
  kubernetesId: 'backstage.io/kubernetes-id',
  kubernetesLabelSelector: 'backstage.io/kubernetes-label-selector',
  kubernetesNamespace: 'backstage.io/kubernetes-namespace',
} as const;
