import { TapWorkload } from '@berth/backstage-plugin-berth-common';
import { Workload } from '../sync/collections/workloads';
import { Outcome } from '../sync/collections/workloadStatus';

const REASONS = new Map([
  ['SupplyChainNotFound', 'No supply chain takes this workload'],
  [
    'WorkloadLabelsMissing',
    'The workload has no label for a supply chain to select',
  ],
  [
    'MultipleSupplyChainMatches',
    'More than one supply chain takes this workload',
  ],
  ['ServiceAccountError', "The workload's service account cannot be used"],
  ['ServiceAccountTokenError', "The workload's service account cannot be used"],
  ['TemplatesNotFound', 'The supply chain lacks a template'],
  [
    'ServiceAccountSecretError',
    "The workload's service account cannot be used",
  ],
  [
    'TemplateObjectRetrievalFailure',
    "The supply chain's template is not installed",
  ],
  [
    'TemplateOptionsMatchError',
    'The supply chain has no single template for this workload',
  ],
  [
    'TemplateStampFailure',
    "The template could not be filled in from the workload's params",
  ],
  ['TemplateRejectedByAPIServer', 'The cluster refused what the template made'],
]);

// The steps of the supply chains that Tanzu Application Platform ships.
const STEPS = new Map([
  ['source-provider', 'The source could not be fetched'],
  ['source-tester', 'The tests did not pass'],
  ['source-scanner', 'The source did not pass its scan'],
  ['image-provider', 'The image could not be built or fetched'],
  ['image-scanner', 'The image did not pass its scan'],
  ['config-provider', "The pod's conventions could not be applied"],
  ['app-config', 'The Deployment and its claims could not be written'],
  ['service-bindings', 'The service claims could not be bound'],
  ['config-writer', 'The configuration could not be published'],
]);

/** The first thing that went wrong in a workload's supply chain, in plain words. */
export function explainFailure({
  steps,
  outcome,
}: Workload): TapWorkload['failure'] {
  const step = steps.find(({ state }) => state === 'failed');
  if (!step) {
    return outcome.state === 'failed'
      ? { summary: sentence(outcome, 'The supply chain failed') }
      : undefined;
  }
  return {
    step: step.name,
    summary: sentence(
      step,
      STEPS.get(step.name) ?? `The step ${step.name} failed`,
    ),
  };
}

function sentence({ reason = '', message }: Outcome, fallback: string): string {
  const words = REASONS.get(reason) ?? fallback;
  return message ? `${words}: ${message}.` : `${words}.`;
}
