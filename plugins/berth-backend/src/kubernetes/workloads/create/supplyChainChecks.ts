import {
  Check,
  CheckResult,
  listInWords,
} from '@berth/backstage-plugin-berth-node';
import { WORKLOAD_TYPE } from '../../client/wellKnownNames';
import { needsOnlyPvSize } from './workloadClaims';
import { WorkloadRequest } from './WorkloadRequest';

export const INSTALL =
  'Have an operator install what berth:tap:workload-type:render writes';

/** What must hold for Tanzu Application Platform to build the workload. */
export function supplyChainChecks(request: WorkloadRequest): Check[] {
  return [
    { name: 'workload-api', optional: true, run: () => checkApi(request) },
    {
      name: 'supply-chain',
      optional: true,
      run: () => checkSelection(request),
    },
    {
      name: 'workload-type',
      optional: true,
      run: () => checkTemplate(request),
    },
  ];
}

async function checkApi({
  input,
  workloads,
}: WorkloadRequest): Promise<CheckResult> {
  return (await workloads.servesWorkloads())
    ? { message: 'The cluster serves Workloads.' }
    : {
        failure: 'invalid',
        message: `${input.cluster} has no workloads.carto.run. Use delivery: direct, or a cluster that runs Tanzu Application Platform.`,
      };
}

async function checkSelection({
  workloads,
  manifests,
}: WorkloadRequest): Promise<CheckResult> {
  const chains = await workloads.supplyChainsSelecting(manifests[0]);
  if (!chains) {
    return {
      notChecked: true,
      message: 'A supply chain selects by a field that Berth cannot evaluate.',
    };
  }
  if (chains.length === 1) {
    return { message: `The workload is selected by ${chains[0]}.` };
  }
  return {
    failure: 'invalid',
    message:
      chains.length > 1
        ? `The supply chains ${listInWords(chains)} select this workload equally well, and Cartographer then runs none. Have an operator make one selector more specific.`
        : `No supply chain selects this workload. Have ${WORKLOAD_TYPE} added to the supported_workloads of one that takes this kind of source. A testing chain also needs hasTests.`,
  };
}

async function checkTemplate({
  input,
  workloads,
}: WorkloadRequest): Promise<CheckResult> {
  if (await workloads.hasBerthTemplate()) {
    const message = "Berth's config template is installed.";
    return {
      message: needsOnlyPvSize(input)
        ? `${message} If the supply chain uses another, a server that does not run as root may be unable to write to its volume.`
        : message,
    };
  }
  return needsOnlyPvSize(input)
    ? {
        message:
          "One volume with defaults needs only the params pvSize and volumes. Without Berth's config template, a server that does not run as root may be unable to write to it.",
      }
    : {
        failure: 'invalid',
        message: `Several volumes, a storageClass, another accessMode and fsGroup need Berth's config template, which ${input.cluster} lacks. ${INSTALL}, or leave those out, or use delivery: direct.`,
      };
}
