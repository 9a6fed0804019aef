import { ANNOTATION_OWNER } from '@berth/backstage-plugin-berth-common';
import {
  KubernetesCollectionSpec,
  ObjectMeta,
} from '../sync/KubernetesCollection';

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
