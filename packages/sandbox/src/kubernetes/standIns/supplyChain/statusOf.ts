import { healthOfStep } from './healthOfStep';
import { Recipe, refusalOf, TEMPLATES } from './storageOf';
import { Condition, StepStatus, Workload } from './Workload';

// As in TAP, each step takes what the one before it gives.
const STEPS = [
  { name: 'source-provider', kind: 'GitRepository', suffix: '' },
  { name: 'image-provider', kind: 'Image', suffix: '' },
  { name: 'config-provider', kind: 'PodIntent', suffix: '' },
  { name: 'app-config', kind: 'ConfigMap', suffix: '-volumes' },
  { name: 'config-writer', kind: 'Runnable', suffix: '-config-writer' },
];

type Verdict = Pick<Condition, 'status' | 'reason' | 'message'>;

const verdict = (status: string, reason: string, message = ''): Verdict => ({
  status,
  reason,
  message,
});
const READY = verdict('True', 'Ready');
const SUBMITTED = verdict('True', 'ResourceSubmissionComplete');

/** Cartographer's status for a Workload that the chain named `chain` runs. */
export function statusOf(workload: Workload, chain: string, recipe: Recipe) {
  const refusal = refusalOf(workload, recipe);
  const { name, namespace, generation } = workload.metadata;
  const steps = STEPS.slice(workload.spec.source ? 0 : 1);
  const resources: StepStatus[] = [];
  for (const step of steps) {
    const input = resources.at(-1);
    const earlier = workload.status?.resources?.find(
      each => each.name === step.name,
    );
    const isTemplate = step.name === 'app-config';
    const stampFailure =
      input && input.conditions[0].status !== 'True'
        ? 'its input has no value'
        : isTemplate &&
          refusal &&
          `unable to apply ytt template: ytt: Error: \n- ${refusal}\n    in <toplevel>`;
    const object = { kind: step.kind, namespace, name: name + step.suffix };
    let [submitted, healthy] = [SUBMITTED, verdict('True', 'AlwaysHealthy')];
    if (stampFailure) {
      submitted = verdict(
        'False',
        'TemplateStampFailure',
        `unable to stamp object for resource [${step.name}] in supply chain [${chain}]: ${stampFailure}`,
      );
      // What it made before is still there, and keeps its health.
      healthy =
        earlier?.conditions[1] ??
        verdict('Unknown', isTemplate ? 'NoStampedObject' : 'Unknown');
    } else if (!isTemplate) {
      const { status, message } = healthOfStep(step.name, workload);
      healthy = verdict(status, 'ReadyCondition', message);
      // The last step gives nothing, so nothing can be missing.
      if (status !== 'True' && step !== steps.at(-1)) {
        const missing = `waiting to read value from object [${object.name}]`;
        submitted = verdict('Unknown', 'MissingValueAtPath', missing);
      }
    }
    resources.push({
      name: step.name,
      inputs: input && [{ name: input.name }],
      templateRef: isTemplate ? { name: TEMPLATES[recipe] } : undefined,
      stampedRef: stampFailure ? earlier?.stampedRef : object,
      conditions: withReady(
        { ResourceSubmitted: submitted, Healthy: healthy },
        earlier?.conditions,
      ),
    });
  }
  const column = (index: number) =>
    resources.map(({ conditions }) => conditions[index]);
  return {
    observedGeneration: generation,
    supplyChainRef: { kind: 'ClusterSupplyChain', name: chain },
    conditions: withReady(
      {
        SupplyChainReady: READY,
        ResourcesSubmitted:
          column(0).find(({ status }) => status !== 'True') ?? SUBMITTED,
        ResourcesHealthy: {
          ...worstOf(column(1)),
          reason: 'HealthyConditionRule',
        },
      },
      workload.status?.conditions,
    ),
    resources,
  };
}

/** The status of a Workload that has no single chain. The steps stay as they were. */
export function statusWithoutChain(workload: Workload, matches: number) {
  const SupplyChainReady =
    matches > 1
      ? verdict('False', 'MultipleSupplyChainMatches', 'several chains match')
      : verdict('False', 'SupplyChainNotFound', 'no chain matches its labels');
  return stoppedBy(workload, { SupplyChainReady });
}

/** The status of a Workload whose `spec.serviceAccountName` does not exist. The steps stay as they were. */
export function statusWithoutAccount(workload: Workload) {
  const message = `failed to get service account [${workload.spec.serviceAccountName}]`;
  return stoppedBy(workload, {
    SupplyChainReady: READY,
    ResourcesSubmitted: verdict('False', 'ServiceAccountError', message),
  });
}

function stoppedBy(
  { metadata, status }: Workload,
  verdicts: Record<string, Verdict>,
) {
  return {
    ...status,
    observedGeneration: metadata.generation,
    conditions: withReady(verdicts, status?.conditions),
  };
}

function worstOf(verdicts: Verdict[]): Verdict {
  return (
    verdicts.filter(({ status }) => status === 'False').at(-1) ??
    verdicts.find(({ status }) => status === 'Unknown') ??
    READY
  );
}

/** The conditions and their sum. One that has not changed keeps its time. */
function withReady(
  verdicts: Record<string, Verdict>,
  earlier: Condition[] = [],
): Condition[] {
  const all = { ...verdicts, Ready: worstOf(Object.values(verdicts)) };
  const lastTransitionTime = new Date().toISOString();
  return Object.entries(all).map(
    ([type, { status, reason, message }]) =>
      earlier.find(
        each =>
          each.type === type &&
          each.status === status &&
          each.reason === reason &&
          each.message === message,
      ) ?? { type, status, reason, message, lastTransitionTime },
  );
}
