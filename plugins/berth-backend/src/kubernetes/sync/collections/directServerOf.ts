import { Server } from '@berth/backstage-plugin-berth-common';
import { ObjectMeta } from '../../client/KubernetesClient';
import { LABEL_DIRECT_WORKLOAD } from '../../client/wellKnownNames';
import { Marks, marksOf } from './claims';
import { recordedOwnerOf } from './KubernetesCollectionSpec';
import { DeclaredVolume, mountedClaims, PodVolumes } from './workloadVolumes';

/** All that is kept of a Deployment that direct delivery made. Its env and args hold passwords. */
export interface DirectServer extends Pick<
  Server,
  'version' | 'image' | 'ports' | 'stopped'
> {
  marks: Marks;
  recordedOwner: string;
  deleting: boolean;
  volumes: DeclaredVolume[];
}

export interface WireDeployment {
  metadata: ObjectMeta;
  spec: {
    replicas?: number;
    template: {
      spec: PodVolumes & {
        containers: Array<{
          name: string;
          image?: string;
          ports?: Array<{ name?: string; containerPort: number }>;
        }>;
      };
    };
  };
}

export function directServerOf({
  metadata,
  spec,
}: WireDeployment): DirectServer | undefined {
  const recordedOwner = recordedOwnerOf(metadata);
  if (
    !recordedOwner ||
    metadata.labels?.[LABEL_DIRECT_WORKLOAD] !== metadata.name
  ) {
    return undefined;
  }
  const pod = spec.template.spec;
  const { image, ports = [] } = mainContainer(pod.containers);
  return {
    version: metadata.generation,
    image,
    ports: ports.map(({ name, containerPort }) => ({
      name,
      port: containerPort,
    })),
    stopped: spec.replicas === 0,
    marks: marksOf(metadata),
    recordedOwner,
    deleting: Boolean(metadata.deletionTimestamp),
    volumes: mountedClaims(pod),
  };
}

/** Someone may have put another container before Berth's. */
export function mainContainer<Container extends { name: string }>(
  containers: Container[],
): Container {
  return containers.find(({ name }) => name === 'workload') ?? containers[0];
}
