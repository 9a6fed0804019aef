import { ANNOTATION_OWNER } from '@berth/backstage-plugin-berth-common';
import { KubernetesCollectionSpec } from '../sync/KubernetesCollectionSpec';
import { ObjectMeta } from '../sync/ObjectMeta';

export interface Namespace {
  name: string;
  owner?: string;
}

export const namespaces: KubernetesCollectionSpec<Namespace> = {
  apiVersion: 'v1',
  plural: 'namespaces',
  toItem: ({ metadata }: { metadata: ObjectMeta }) => ({
    name: metadata.name,
    owner: metadata.annotations?.[ANNOTATION_OWNER],
  }),
};
