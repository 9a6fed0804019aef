import { vacancyCheck } from '../../kubernetes/vacancyCheck';
import { Check, Verdict } from '../../runChecks';
import { Proposal } from '../Proposal';
import { checkLeftoverClaims } from './checkLeftoverClaims';
import { storageChecks } from './storageChecks';
import { supplyChainChecks } from './supplyChainChecks';

export function workloadChecks(proposal: Proposal): Check[] {
  const { input, manifests, target, writer } = proposal;
  const [workload, service] = manifests;
  const cluster = writer ?? target.reader;
  return [
    { name: 'namespace', run: () => checkNamespace(proposal) },
    ...(input.delivery === 'direct'
      ? [vacancyCheck('service', service, cluster)]
      : supplyChainChecks(proposal)),
    ...storageChecks(proposal),
    vacancyCheck('name', workload, cluster),
    { name: 'other-delivery', run: () => checkOtherDelivery(proposal) },
    { name: 'claim', run: () => checkLeftoverClaims(proposal) },
  ];
}

async function checkNamespace({ input, target }: Proposal): Promise<Verdict> {
  const subject = `The namespace ${input.namespace}`;
  const namespace = await target.reader.findNamespace(input.namespace);
  if (namespace) {
    return namespace.terminating
      ? { failure: 'conflict', message: `${subject} is being deleted.` }
      : { message: `${subject} exists.` };
  }
  // One pull request may bring both the namespace and the workload.
  return input.mode === 'render'
    ? { message: `${subject} must be created before the files are applied.` }
    : { failure: 'not-found', message: `${subject} does not exist.` };
}

// Both deliveries end in a Deployment of the workload's name, and would fight over it.
async function checkOtherDelivery({
  input,
  target: { reader },
}: Proposal): Promise<Verdict> {
  const { namespace, name, delivery } = input;
  const [taken, kind] =
    delivery === 'direct'
      ? [await reader.hasWorkload(namespace, name), 'Workload']
      : [await reader.hasForeignDeployment(namespace, name), 'Deployment'];
  return taken
    ? {
        failure: 'conflict',
        message: `${kind} ${namespace}/${name} already exists. Choose another name.`,
      }
    : { message: `No ${kind} is in the way.` };
}
