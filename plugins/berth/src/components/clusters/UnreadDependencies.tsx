import { Entity, RELATION_DEPENDS_ON } from '@backstage/catalog-model';
import { useEntity, useRelatedEntities } from '@backstage/plugin-catalog-react';
import {
  ANNOTATION_CLUSTER,
  ClusterStatus,
} from '@berth/backstage-plugin-berth-common';
import { Panel } from '../layout/Panel';
import { ClusterNotice } from '../status/ClusterNotice';
import { isUnread } from './isUnread';

interface Props {
  clusters: ClusterStatus[];
  /** Picks the dependencies that the card is about. */
  fits(entity: Entity): boolean;
  /** Makes the notices a card of their own. */
  title?: string;
}

/**
 * Names the unread clusters in which the current component has resources.
 * The catalog still knows those after a restart, while Berth does not.
 */
export function UnreadDependencies(props: Props) {
  const unread = props.clusters.filter(isUnread);
  // Apart, so that the catalog is not asked while all is well.
  return unread.length > 0 ? <Notices {...props} clusters={unread} /> : null;
}

function Notices({ clusters, fits, title }: Props) {
  const { entities = [] } = useRelatedEntities(useEntity().entity, {
    type: RELATION_DEPENDS_ON,
    kind: 'resource',
  });
  const names = entities
    .filter(fits)
    .map(({ metadata }) => metadata.annotations?.[ANNOTATION_CLUSTER]);
  const notices = clusters
    .filter(({ name }) => names.includes(name))
    .map(cluster => <ClusterNotice key={cluster.name} cluster={cluster} />);
  return title && notices.length > 0 ? (
    <Panel title={title}>{notices}</Panel>
  ) : (
    <>{notices}</>
  );
}
