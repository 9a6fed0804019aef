import { Check, CheckResult } from '@berth/backstage-plugin-berth-node';
import { nameAvailableCheck } from '../../client/diffManifest';
import { deliveryChecks } from './deliveryChecks';
import { envChecks } from './envChecks';
import { checkSizes } from './storageChecks';
import { supplyChainChecks } from './supplyChainChecks';
import { WorkloadRequest } from './WorkloadRequest';

export function workloadChecks(request: WorkloadRequest): Check[] {
  const { input, manifests, target, writer } = request;
  const [workload, service] = manifests;
  const cluster = writer ?? target.reader;
  return [
    { name: 'namespace', optional: true, run: () => checkNamespace(request) },
    ...(input.delivery === 'direct'
      ? [nameAvailableCheck('service', service, cluster, input.mode)]
      : supplyChainChecks(request)),
    { name: 'size', run: () => checkSizes(request, target) },
    nameAvailableCheck('name', workload, cluster, input.mode),
    ...envChecks(request),
    ...request.destinations.flatMap(each => deliveryChecks(request, each)),
  ];
}

async function checkNamespace({
  input,
  target,
}: WorkloadRequest): Promise<CheckResult> {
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
