import { ConflictError } from '@backstage/errors';
import {
  KubernetesClient,
  ObjectAddress,
  ObjectMeta,
} from '../../client/KubernetesClient';
import { parseQuantity } from '../../client/parseQuantity';
import { Claim, claims, marksOf } from '../../sync/collections/claims';
import { CARTOGRAPHER } from '../../client/wellKnownNames';
import { ClaimFacts } from '../ClaimFacts';
import { managerOfWorkload } from '../../change/managerOf';
import { claimPatch, declarerOf } from '../declarerOf';

/** The object that sets a claim's size: the claim itself, or its Workload. */
export interface Declaration {
  address: ObjectAddress;
  /** Such as "pvSize of the Workload orders". */
  description: string;
  bytes?: number;
  /** A merge patch that the API server refuses if the object has changed since it was read. */
  patchTo(quantity: string): object;
}

interface WorkloadWire {
  metadata: ObjectMeta;
  spec?: { params?: Array<{ name: string; value: unknown }> };
}

/** A claim as the API server has it now. */
interface LiveClaim {
  claim: Claim;
  resourceVersion: string;
}

type ClaimName = Pick<Claim, 'namespace' | 'name'>;

export async function readClaim(
  client: KubernetesClient,
  name: ClaimName,
): Promise<LiveClaim | undefined> {
  const wire = await client.find<{ metadata: ObjectMeta }>(claimAddress(name));
  const claim = wire && claims.toItem(wire as never);
  return claim && { claim, resourceVersion: wire.metadata.resourceVersion };
}

export function claimAddress({ namespace, name }: ClaimName): ObjectAddress {
  return {
    apiVersion: claims.apiVersion,
    plural: claims.plural,
    namespace,
    name,
  };
}

/** Finds where a claim's size must be changed, and refuses if Berth cannot change it there. */
export async function findDeclaration(
  client: KubernetesClient,
  { claim, resourceVersion }: LiveClaim,
  statefulSet: ClaimFacts['statefulSet'],
): Promise<Declaration> {
  const declarer = declarerOf({ claim, statefulSet });
  if (declarer?.kind === 'workload') {
    return inWorkload(client, claim.namespace, declarer.name);
  }
  if (declarer) {
    throw new ConflictError(
      `${claim.name} is declared by ${declarer.name}, and patching it would break later deployments. Raise the size in ${declarer.place}. If that tool is set to ignore the claim's size, annotate the claim with berth/resize=claim.`,
    );
  }
  return {
    address: claimAddress(claim),
    description: `the request of ${claim.name}`,
    bytes: claim.requestedBytes,
    patchTo: storage => ({
      metadata: { resourceVersion },
      ...claimPatch(storage),
    }),
  };
}

async function inWorkload(
  client: KubernetesClient,
  namespace: string,
  name: string,
): Promise<Declaration> {
  const address = {
    apiVersion: CARTOGRAPHER,
    plural: 'workloads',
    namespace,
    name,
  };
  const wire = await client.find<WorkloadWire>(address);
  if (!wire) {
    throw new ConflictError(
      `This claim's size is the pvSize of the Workload ${name}, which is not on this cluster. Change it where the Workload is. If that is gone for good, annotate the claim with berth/resize=claim.`,
    );
  }
  const manager = managerOfWorkload(marksOf(wire.metadata));
  if (manager) {
    throw new ConflictError(
      `This claim's size is the pvSize of the Workload ${name}, which is declared by ${manager.name}. That tool would lower it again, and deliveries would then fail. Raise pvSize in ${manager.place}.`,
    );
  }
  const { resourceVersion } = wire.metadata;
  const params = wire.spec?.params ?? [];
  // Of two params with one name, the last counts.
  const declared = params.filter(param => param.name === 'pvSize').at(-1);
  return {
    address,
    description: `pvSize of the Workload ${name}`,
    bytes: parseQuantity(String(declared?.value)),
    patchTo(value) {
      const pvSize = { name: 'pvSize', value };
      return {
        metadata: { resourceVersion },
        // The list is atomic, so it is sent whole.
        spec: {
          params: declared
            ? params.map(param => (param.name === 'pvSize' ? pvSize : param))
            : [...params, pvSize],
        },
      };
    },
  };
}
