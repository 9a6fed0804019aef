/**
 * The name of the configured cluster that an entity comes from.
 *
 * @public
 */
export const ANNOTATION_CLUSTER = 'berth/cluster';

/**
 * The exact upstream id of an entity, such as a dynamic host volume's UUID or a policy's name.
 *
 * @public
 */
export const ANNOTATION_ID = 'berth/id';

/**
 * The Nomad region of an entity, if it has one.
 *
 * @public
 */
export const ANNOTATION_REGION = 'berth/region';

/**
 * The Nomad or Kubernetes namespace of an entity, if it has one.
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
  /** The exact id of its Nomad job. */
  nomadJobId: 'nomad.io/job-id',
  /** An RE2 pattern for the names of its task groups. */
  nomadGroup: 'nomad.io/group',
  /** Its Nomad namespace; `default` if absent. */
  nomadNamespace: 'nomad.io/namespace',
  /** The value of the label of the same name on its claims and pods. */
  kubernetesId: 'backstage.io/kubernetes-id',
  /** A selector for the labels of its claims and pods. */
  kubernetesLabelSelector: 'backstage.io/kubernetes-label-selector',
  /** Its Kubernetes namespace; any if absent. */
  kubernetesNamespace: 'backstage.io/kubernetes-namespace',
} as const;
