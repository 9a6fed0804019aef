import {
  POOL_KEY,
  PROJECT_ANNOTATIONS,
  SELECTOR_ANNOTATIONS,
} from '../projects/placementKeys';
import { formatSelector } from './formatSelector';
import { managedMetadata } from './managedMetadata';
import { Manifest } from './Manifest';
import { Project } from './projectManifests';

/**
 * A Namespace and not a ProjectRequest, which drops annotations and ignores a dry run.
 * `contents` is what will be put in it.
 */
export function projectNamespace(
  { input, pool, flavour, requester }: Project,
  contents: object,
): Manifest {
  const { displayName, description } = input;
  const toleration = {
    key: POOL_KEY,
    operator: 'Equal',
    value: pool.name,
    effect: 'NoSchedule',
  };
  return {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: managedMetadata(input.owner, {
      name: input.name,
      labels: {
        [POOL_KEY]: pool.name,
        ...(input.tapNamespace && { 'apps.tanzu.vmware.com/tap-ns': '' }),
      },
      annotations: {
        [SELECTOR_ANNOTATIONS[flavour]]: formatSelector(pool.selector),
        'scheduler.alpha.kubernetes.io/defaultTolerations': JSON.stringify([
          toleration,
        ]),
        ...(displayName && { [PROJECT_ANNOTATIONS.displayName]: displayName }),
        ...(description && { [PROJECT_ANNOTATIONS.description]: description }),
        [PROJECT_ANNOTATIONS.requester]: requester,
        // Tells a repeat from another request, even when the first one stopped half-way.
        'berth/admins-and-quota': JSON.stringify(contents),
      },
    }),
  };
}
