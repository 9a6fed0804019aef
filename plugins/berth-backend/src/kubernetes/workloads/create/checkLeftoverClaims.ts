import { CheckResult } from '@berth/backstage-plugin-berth-node';
import { parseQuantity } from '../../client/parseQuantity';
import { Destination } from './findDestinations';
import { WorkloadClaim, workloadClaims } from './workloadClaims';
import { StoredClaim } from './WorkloadReader';
import { resultOf, WorkloadRequest } from './WorkloadRequest';

/** A pod mounts any claim that has the right name, so a new workload could get an old one's data. */
export async function checkLeftoverClaims(
  request: WorkloadRequest,
  { workloads, mayAdoptUnowned }: Destination,
): Promise<CheckResult> {
  const { input, target, manifests, writer } = request;
  const found = [];
  for (const wanted of workloadClaims(input)) {
    const stored = await workloads.findClaim(input.namespace, wanted.claimName);
    if (stored) {
      found.push({ wanted, stored });
    }
  }
  if (found.length === 0) {
    return { message: "The claims' names are free." };
  }
  const names = found.map(({ wanted }) => wanted.claimName).join(', ');
  // The workload is always made before its claims, so claims without a workload are leftovers.
  if (
    (await (writer ?? target.reader).inspect(manifests[0])).state !== 'absent'
  ) {
    // The name check compares a Workload's volumes. With direct delivery they are compared here, and a claim may have grown.
    const changes = found.flatMap(({ wanted, stored }) => {
      const fits = (parseQuantity(stored.size) ?? 0) >= wanted.size.bytes;
      const has = mismatches(wanted, stored, fits);
      return input.delivery === 'direct' && has
        ? `The claim ${wanted.claimName} has the ${has}, which this action does not change.`
        : [];
    });
    return resultOf(
      changes,
      'conflict',
      `The workload of this name already has ${names}.`,
    );
  }
  const problems = found.flatMap(({ wanted, stored }) => {
    const obstacle = obstacleTo(wanted, stored, { input, mayAdoptUnowned });
    return obstacle ? `The claim ${wanted.claimName} ${obstacle}` : [];
  });
  return resultOf(
    problems,
    'conflict',
    `The workload adopts ${names}, data included.`,
  );
}

function obstacleTo(
  wanted: WorkloadClaim,
  stored: StoredClaim,
  {
    input,
    mayAdoptUnowned,
  }: Pick<WorkloadRequest & Destination, 'input' | 'mayAdoptUnowned'>,
): string | undefined {
  if (stored.deleting) {
    return 'is being deleted. Try again when it is gone.';
  }
  // Claim names can collide: the volume b-c of the workload a, and the volume c of the workload a-b.
  if (
    stored.workload !== input.name ||
    (stored.owner ?? input.owner) !== input.owner
  ) {
    return 'already exists, and was not made for a workload of this name and owner. Choose another name.';
  }
  if (!stored.owner && !mayAdoptUnowned) {
    return "names no owner, and this namespace is shared. Only an admin or the namespace's owner may adopt it. Choose another name.";
  }
  if (!input.adoptClaims) {
    return 'was left by an earlier workload, and a new one would inherit its data. Set adoptClaims if you want that, or choose another name.';
  }
  // Delivery would be refused for changing the class or the mode, or for a smaller size.
  const fits = parseQuantity(stored.size) === wanted.size.bytes;
  const has = mismatches(wanted, stored, fits);
  return has ? `is adopted as it is. Give its volume the ${has}.` : undefined;
}

/** What the stored claim has in place of what is wanted. Empty if they agree. */
function mismatches(
  wanted: WorkloadClaim,
  stored: StoredClaim,
  sizeFits: boolean,
): string {
  return [
    !sizeFits && `size ${stored.size}`,
    wanted.storageClass &&
      wanted.storageClass !== stored.storageClass &&
      `storageClass ${stored.storageClass || 'none'}`,
    !stored.accessModes.includes(wanted.accessMode) &&
      `accessMode ${stored.accessModes.join(' or ')}`,
  ]
    .filter(Boolean)
    .join(', ');
}
