import { Check, CheckResult } from '@berth/backstage-plugin-berth-node';
import { checkLeftoverClaims } from './checkLeftoverClaims';
import { Destination } from './findDestinations';
import { checkClasses, checkQuota, checkSizes } from './storageChecks';
import { INSTALL } from './supplyChainChecks';
import { WorkloadRequest } from './WorkloadRequest';

type DeliveryCheck = (
  request: WorkloadRequest,
  destination: Destination,
) => Promise<CheckResult>;

/** What must hold where a new workload runs. */
export function deliveryChecks(
  request: WorkloadRequest,
  destination: Destination,
): Check[] {
  const isDirect = request.input.delivery === 'direct';
  return destinationChecks(request, destination, {
    needs: {
      ...(!isDirect && { 'service-account': checkAccount }),
      'storage-class': checkClasses,
      quota: checkQuota,
    },
    clashes: {
      'other-delivery': checkOtherDelivery,
      claim: checkLeftoverClaims,
    },
  });
}

/** Makes checks on one cluster, as far as the caller may learn of it. Those of another cluster are named `<cluster>/<check>`. */
export function destinationChecks(
  request: WorkloadRequest,
  destination: Destination,
  checks: Record<'needs' | 'clashes', Record<string, DeliveryCheck>>,
): Check[] {
  const { clashes } = checks;
  const { input } = request;
  const { target, hidden, buildsOnly } = destination;
  const cluster = target.config.name;
  const isHome = cluster === input.cluster;
  const needs: Record<string, DeliveryCheck> = {
    ...(!isHome && { size: async () => checkSizes(request, target) }),
    ...checks.needs,
  };

  async function run(name: string, check: DeliveryCheck): Promise<CheckResult> {
    if (name === 'size' || !(hidden || buildsOnly)) {
      return check(request, destination);
    }
    // What is in the way still counts: a supply chain can also deploy by itself, and a leftover claim has data.
    const result = name in clashes && (await check(request, destination));
    if (result && result.failure) {
      const message = `Something in ${input.namespace} on ${cluster} already has this name. Choose another.`;
      return hidden ? { ...result, message } : result;
    }
    return {
      notChecked: true,
      message: hidden
        ? `Berth cannot confirm that you may read the claims of ${input.namespace} on ${cluster}.`
        : `${cluster} has no ClusterDelivery, so the workload probably runs on another cluster. An operator can name that in Berth's runClusters.`,
    };
  }

  return Object.entries({ ...needs, ...clashes }).map(([name, check]) => ({
    name: isHome ? name : `${cluster}/${name}`,
    optional: true,
    run: () => run(name, check),
  }));
}

// Tanzu Application Platform delivers as the account that the server runs as.
async function checkAccount(
  { input, manifests: [workload] }: WorkloadRequest,
  { target, workloads }: Destination,
): Promise<CheckResult> {
  const { namespace, serviceAccount = 'default', mode } = input;
  const subject = `The service account ${serviceAccount}`;
  if (
    Object(workload.spec).serviceAccountName &&
    serviceAccount !== 'default'
  ) {
    return {
      notChecked: true,
      message: `An earlier release of Berth made this Workload, and its server does not run as ${serviceAccount}. To change that, give the Workload the param serviceAccount, and remove its spec.serviceAccountName.`,
    };
  }
  const denied = await workloads.deniedVerbs(namespace, serviceAccount);
  if (denied.length === 0) {
    return { message: `${subject} may manage claims.` };
  }
  const isHome = target.config.name === input.cluster;
  if (
    (mode === 'render' || !isHome) &&
    !(await target.reader.findNamespace(namespace))
  ) {
    return {
      notChecked: !isHome,
      message: `${subject} will need the right to manage claims in the namespace ${namespace}, which ${target.config.name} does not have yet.`,
    };
  }
  return {
    failure: 'invalid',
    message: `${subject} may not ${denied.join(', ')} persistentvolumeclaims in ${namespace}, so the delivery would fail. See that an account of that name exists there, and is bound to the ClusterRole deliverable. If it is, that role lacks the rights. ${INSTALL}, which adds them.`,
  };
}

// Both deliveries end in a Deployment of the workload's name, and would fight over it.
async function checkOtherDelivery(
  { input }: WorkloadRequest,
  { workloads }: Destination,
): Promise<CheckResult> {
  const { namespace, name, delivery } = input;
  const [taken, kind] =
    delivery === 'direct'
      ? [await workloads.hasWorkload(namespace, name), 'Workload']
      : [await workloads.hasForeignDeployment(namespace, name), 'Deployment'];
  return taken
    ? {
        failure: 'conflict',
        message: `${kind} ${namespace}/${name} already exists. Choose another name.`,
      }
    : { message: `No ${kind} conflicts with this name.` };
}
