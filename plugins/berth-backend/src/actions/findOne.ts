import { InputError, NotFoundError } from '@backstage/errors';
import { ResourceType } from '@berth/backstage-plugin-berth-common';
import { asSeen } from '../api/asSeen';
import { Selection, selectResources } from '../api/selectResources';
import { unreadClusters } from './unreadClusters';

const MOST_CANDIDATES = 10;

/** The one readable resource with this name, id or entity reference. A hidden one is refused like a missing one. */
export function findOne<Type extends ResourceType>(
  types: Type[],
  wanted: { noun: string; name?: string; cluster?: string; namespace?: string },
  viewer: Omit<Selection, 'filter'>,
) {
  const { noun, name, cluster, namespace } = wanted;
  const matches = selectResources(types, {
    ...viewer,
    filter: { cluster, namespace },
  }).filter(
    resource =>
      name === undefined ||
      [resource.name, resource.id].includes(name) ||
      resource.entityRef === name.toLowerCase(),
  );
  if (matches.length === 0) {
    const unread = unreadClusters(viewer.inventory, cluster).map(
      status => ` The cluster ${status.name} is ${status.state}.`,
    );
    throw new NotFoundError(
      `There is no ${name ? `${noun} ${name}` : noun} that you may read.${unread.join('')}`,
    );
  }
  if (matches.length > 1) {
    const candidates = matches
      .slice(0, MOST_CANDIDATES)
      .map(
        each =>
          `${each.entityRef} (${[each.cluster, each.region, each.namespace].filter(Boolean).join('/')})`,
      );
    throw new InputError(
      `${matches.length} ${noun}s match. Pass the entity reference of one, such as ${candidates.join(', ')}.`,
    );
  }
  return asSeen(matches[0], viewer);
}
