import { formatSize } from '@berth/backstage-plugin-berth-common';
import {
  fitsUsualRecipe,
  workloadClaims,
} from '../../../kubernetes/write/workloadClaims';
import { Check, Verdict } from '../../runChecks';
import { Proposal } from '../Proposal';
import { verdictOf } from './verdictOf';

/** What must hold for the workload's claims to be made. */
export function storageChecks(proposal: Proposal): Check[] {
  return [
    { name: 'size', run: () => checkSizes(proposal) },
    { name: 'storage-class', run: () => checkClasses(proposal) },
    { name: 'quota', run: () => checkQuota(proposal) },
  ];
}

async function checkSizes({ input, target }: Proposal): Promise<Verdict> {
  const limit = target.config.write?.maxVolumeBytes;
  if (limit === undefined) {
    return { message: 'No size limit is configured.' };
  }
  const bound = `the limit of ${formatSize(limit)} (write.maxVolumeSize)`;
  const problems = input.volumes
    .filter(({ size }) => size.bytes > limit)
    .map(({ size }) => `${size.quantity} is over ${bound}.`);
  return verdictOf(problems, 'invalid', `Each volume is within ${bound}.`);
}

async function checkClasses(proposal: Proposal): Promise<Verdict> {
  const { claims, classes } = await claimsToMake(proposal);
  const choices =
    classes.length > 0
      ? `The cluster has ${classes.join(', ')}.`
      : 'The cluster has none.';
  const problems = claims.flatMap(({ storageClass }) => {
    if (storageClass === undefined) {
      return 'There is no default storage class, so each volume needs a storageClass.';
    }
    return classes.includes(storageClass)
      ? []
      : `There is no storage class ${storageClass}.`;
  });
  return verdictOf(
    problems.length > 0 ? [...problems, choices] : [],
    'invalid',
    'Each new claim has a storage class that exists.',
  );
}

async function checkQuota(proposal: Proposal): Promise<Verdict> {
  const { input, target } = proposal;
  const limits = await target.reader.storage.quotaLeft(input.namespace);
  const claims = limits.length > 0 ? (await claimsToMake(proposal)).claims : [];
  const problems = limits.flatMap(({ quota, resource, left }) => {
    const [, ofClass, measure] =
      /^(?:count\/|(.+)\.storageclass\.storage\.k8s\.io\/)?(requests\.storage|persistentvolumeclaims)$/.exec(
        resource,
      ) ?? [];
    const counted = claims.filter(
      ({ storageClass }) => measure && (!ofClass || ofClass === storageClass),
    );
    const inBytes = measure === 'requests.storage';
    const needed = counted.reduce(
      (sum, { size }) => sum + (inBytes ? size.bytes : 1),
      0,
    );
    const format = inBytes ? formatSize : String;
    return needed > left
      ? `The quota ${quota} has ${format(left)} of ${resource} left, and this needs ${format(needed)}. Ask for less, or have it raised.`
      : [];
  });
  return verdictOf(
    problems,
    'invalid',
    'No quota is in the way of the claims.',
  );
}

/** The claims that do not exist yet, each with the class that it will get. */
async function claimsToMake({ input, target: { reader } }: Proposal) {
  const { names, defaultName } = await reader.storage.classes();
  // The usual recipe names its class, whichever is the cluster's default.
  const usual =
    input.delivery !== 'direct' &&
    fitsUsualRecipe(input) &&
    !(await reader.hasBerthTemplate());
  const claims = [];
  for (const claim of workloadClaims(input)) {
    if (!(await reader.storage.findClaim(input.namespace, claim.claimName))) {
      claims.push({
        ...claim,
        storageClass: claim.storageClass ?? (usual ? 'default' : defaultName),
      });
    }
  }
  return { claims, classes: names };
}
