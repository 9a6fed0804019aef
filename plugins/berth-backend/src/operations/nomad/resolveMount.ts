import {
  berthResourceUpdatePermission,
  NomadJobCreateInput,
} from '@berth/backstage-plugin-berth-common';
import { listInWords } from '../../findings/listInWords';
import { satisfiesTopology } from '../../findings/nomad/satisfiesTopology';
import { entityRefOf } from '../../inventory/entityRefOf';
import { Node } from '../../nomad/collections/nodes';
import { Capability } from '../../nomad/collections/toCapabilities';
import { ServiceVolume } from '../../nomad/render/ServiceJobSpec';
import { OperationContext } from '../Operation';
import { Check } from '../runChecks';
import { NomadTarget } from './NomadTargets';
import { OwnedVolumes } from './OwnedVolumes';
import { verdict } from './volumeChecks';

type Request = NomadJobCreateInput['volumes'][number];

export interface Mount {
  volume: ServiceVolume;
  /** The nodes that can reach it. */
  nodeIds: string[];
  entityRef?: string;
  check: Check;
}

// The safest first.
const WRITING = [
  'single-node-single-writer',
  'single-node-writer',
  'multi-node-single-writer',
  'single-node-multi-writer',
  'multi-node-multi-writer',
];
const READING = [
  'single-node-reader-only',
  'multi-node-reader-only',
  ...WRITING,
];

/** Finds the volume that a job would mount, if the caller may change it: mounting it gives its data away. */
export async function resolveMount(
  request: Request,
  nodes: Node[],
  target: NomadTarget,
  context: OperationContext,
): Promise<Mount> {
  const { source } = request;
  const { place, reader } = target;
  const volumes = new OwnedVolumes(target, context);
  const authorize = (owned: Parameters<OwnedVolumes['authorize']>[2]) =>
    volumes.authorize(berthResourceUpdatePermission, source, owned);

  const owned = await volumes.find(source);
  if (owned?.volume.type === 'csi') {
    await authorize(owned);
    const { pluginId, topologies, capabilities } = owned.volume;
    const instances = (await reader.findPlugin(pluginId))?.nodes ?? [];
    const reaching = instances.filter(
      ({ healthy, segments = {} }) =>
        healthy && satisfiesTopology(segments, topologies),
    );
    return {
      ...withMode(request, 'csi', capabilities),
      nodeIds: reaching.map(({ nodeId }) => nodeId),
      entityRef: owned.entityRef,
    };
  }

  // A job names a host volume, and may land on any of that name.
  const named = await reader.hostVolumesNamed(place.namespace, source);
  const dynamic = (
    await Promise.all(named.map(({ id }) => volumes.find(id)))
  ).flatMap(found => found ?? []);
  const withStatic = nodes.filter(node =>
    node.staticVolumes.some(({ name }) => name === source),
  );
  const { cluster, region } = place;
  const ofNodes = {
    address: { cluster, region, type: 'host' as const, id: source },
    owner: context.config.ownership.resolve({ cluster }).owner,
  };
  const all = [...dynamic, ...(withStatic.length > 0 ? [ofNodes] : [])];
  for (const each of all.length > 0 ? all : [undefined]) {
    await authorize(each);
  }
  const nodeIds = [
    ...named.map(({ nodeId }) => nodeId),
    ...withStatic.map(({ id }) => id),
  ];
  if (dynamic.length > 0) {
    return {
      ...withMode(request, 'host', dynamic[0].volume.capabilities),
      nodeIds,
      entityRef: dynamic[0].entityRef,
    };
  }
  return {
    volume: { ...request, type: 'host' },
    nodeIds,
    entityRef:
      withStatic[0] &&
      entityRefOf({
        cluster,
        region,
        type: 'nomad-host-volume',
        id: source,
        qualifier: withStatic[0].id,
      }),
    check: verdict(
      `volume ${source}`,
      'It is a static host volume.',
      withStatic.length === 0 && {
        failure: 'not-found',
        message: `The namespace ${place.namespace} has no volume ${source}.`,
      },
    ),
  };
}

// Nomad runs a job that asks for a mode which its volume does not list.
function withMode(
  request: Request,
  type: ServiceVolume['type'],
  capabilities: Capability[],
): Pick<Mount, 'volume' | 'check'> {
  const offered = capabilities
    .filter(({ attachmentMode }) => attachmentMode === 'file-system')
    .map(({ accessMode }) => accessMode);
  const accessMode = (request.readOnly ? READING : WRITING).find(mode =>
    offered.includes(mode),
  );
  const has =
    listInWords(
      capabilities.map(
        each => `${each.accessMode} as a ${each.attachmentMode}`,
      ),
    ) || 'no mode';
  return {
    volume: {
      ...request,
      type,
      accessMode: accessMode ?? WRITING[1],
      attachmentMode: 'file-system',
    },
    check: verdict(
      `volume ${request.source}`,
      `It is mounted as ${accessMode}.`,
      !accessMode && {
        failure: 'invalid',
        message: `${request.source} cannot be mounted${request.readOnly ? '' : ' for writing'} as a file system. It offers ${has}.`,
      },
    ),
  };
}
