import {
  formatSize,
  WorkloadCreateInput,
} from '@berth/backstage-plugin-berth-common';
import { ClusterWriter } from '../../kubernetes/write/ClusterWriter';
import { Manifest } from '../../kubernetes/write/Manifest';
import { WORKLOAD_TYPE } from '../../kubernetes/write/workloadManifest';
import { KubernetesTarget } from '../kubernetes/KubernetesTargets';
import { vacancyCheck } from '../kubernetes/vacancyCheck';
import { Check, Verdict } from '../runChecks';

interface Proposal {
  input: WorkloadCreateInput;
  workload: Manifest;
  target: KubernetesTarget;
  /** Absent for a render. */
  writer?: ClusterWriter;
}

export function workloadChecks(proposal: Proposal): Check[] {
  const { workload, target, writer } = proposal;
  return [
    { name: 'namespace', run: () => checkNamespace(proposal) },
    { name: 'workload-api', run: () => checkApi(proposal) },
    { name: 'supply-chain', run: () => checkSupplyChain(proposal) },
    { name: 'size', run: () => checkSize(proposal) },
    vacancyCheck('name', workload, writer ?? target.reader),
    { name: 'claim', run: () => checkClaim(proposal) },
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

async function checkApi({ input, target }: Proposal): Promise<Verdict> {
  return (await target.reader.servesWorkloads())
    ? { message: 'The cluster serves Workloads.' }
    : {
        failure: 'invalid',
        message: `${input.cluster} has no workloads.carto.run. Choose a cluster that runs Tanzu Application Platform.`,
      };
}

async function checkSupplyChain(proposal: Proposal): Promise<Verdict> {
  const { target, workload } = proposal;
  const chains = await target.reader.supplyChainsSelecting(workload);
  return chains.length > 0
    ? { message: `The workload is selected by ${chains.join(', ')}.` }
    : {
        failure: 'invalid',
        message: `No supply chain selects this workload. Have ${WORKLOAD_TYPE} added to the supported_workloads of one that takes this kind of source and needs no further label.`,
      };
}

async function checkSize({ input, target }: Proposal): Promise<Verdict> {
  const limit = target.config.write?.maxVolumeBytes;
  const { size } = input.volumes[0];
  if (limit === undefined) {
    return { message: 'No size limit is configured.' };
  }
  const bound = `the limit of ${formatSize(limit)} (write.maxVolumeSize)`;
  return size.bytes <= limit
    ? { message: `${size.quantity} is within ${bound}.` }
    : { failure: 'invalid', message: `${size.quantity} is over ${bound}.` };
}

// Delivery adopts a claim of the same name, and with it the old data.
async function checkClaim(proposal: Proposal): Promise<Verdict> {
  const { input, target, workload, writer } = proposal;
  const claim = `${input.name}-volumes`;
  if (!(await target.reader.hasClaim(input.namespace, claim))) {
    return { message: `The claim's name, ${claim}, is free.` };
  }
  return (await (writer ?? target.reader).inspect(workload)).state === 'absent'
    ? {
        failure: 'conflict',
        message: `The claim ${claim} already exists, and a new workload would inherit its data. Choose another name.`,
      }
    : { message: `The claim ${claim} belongs to the workload of this name.` };
}
