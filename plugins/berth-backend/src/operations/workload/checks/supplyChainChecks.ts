import { fitsUsualRecipe } from '../../../kubernetes/write/workloadClaims';
import { WORKLOAD_TYPE } from '../../../kubernetes/write/workloadManifest';
import { Check, Verdict } from '../../runChecks';
import { Proposal } from '../Proposal';

const INSTALL =
  'Have an operator install what berth:tap:workload-type:render writes';

/** What must hold for Tanzu Application Platform to deliver the workload. */
export function supplyChainChecks(proposal: Proposal): Check[] {
  return [
    { name: 'workload-api', run: () => checkApi(proposal) },
    { name: 'supply-chain', run: () => checkSelection(proposal) },
    { name: 'workload-type', run: () => checkTemplate(proposal) },
    { name: 'service-account', run: () => checkAccount(proposal) },
  ];
}

async function checkApi({ input, target }: Proposal): Promise<Verdict> {
  return (await target.reader.servesWorkloads())
    ? { message: 'The cluster serves Workloads.' }
    : {
        failure: 'invalid',
        message: `${input.cluster} has no workloads.carto.run. Use delivery: direct, or a cluster that runs Tanzu Application Platform.`,
      };
}

async function checkSelection({
  target,
  manifests,
}: Proposal): Promise<Verdict> {
  const chains = await target.reader.supplyChainsSelecting(manifests[0]);
  return chains.length > 0
    ? { message: `The workload is selected by ${chains.join(', ')}.` }
    : {
        failure: 'invalid',
        message: `No supply chain selects this workload. Have ${WORKLOAD_TYPE} added to the supported_workloads of one that takes this kind of source. A testing chain also needs hasTests.`,
      };
}

async function checkTemplate({ input, target }: Proposal): Promise<Verdict> {
  if (fitsUsualRecipe(input)) {
    return {
      message:
        'One volume with defaults needs only the params pvSize and volumes.',
    };
  }
  return (await target.reader.hasBerthTemplate())
    ? { message: "Berth's config template is installed." }
    : {
        failure: 'invalid',
        message: `Several volumes, a storageClass, another accessMode and fsGroup need Berth's config template, which ${input.cluster} lacks. ${INSTALL}, or leave those out, or use delivery: direct.`,
      };
}

async function checkAccount({ input, target }: Proposal): Promise<Verdict> {
  const { namespace, serviceAccount = 'default', mode } = input;
  const subject = `The service account ${serviceAccount}`;
  const denied = await target.reader.storage.deniedVerbs(
    namespace,
    serviceAccount,
  );
  if (denied.length === 0) {
    return { message: `${subject} may manage claims.` };
  }
  if (mode === 'render' && !(await target.reader.findNamespace(namespace))) {
    return {
      message: `${subject} will need the right to manage claims in the new namespace.`,
    };
  }
  return {
    failure: 'invalid',
    message: `${subject} may not ${denied.join(', ')} persistentvolumeclaims in ${namespace}, so the delivery would fail. ${INSTALL}: it holds that role.`,
  };
}
