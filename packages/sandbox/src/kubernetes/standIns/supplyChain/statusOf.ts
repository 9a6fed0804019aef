import { paramsOf, Workload } from './Workload';

const STEPS = [
  {
    name: 'source-provider',
    kind: 'GitRepository',
    suffix: '',
    error: 'failed to checkout and determine revision: repository not found',
  },
  {
    name: 'image-provider',
    kind: 'Image',
    suffix: '',
    error: 'no buildpack groups passed detection',
  },
  {
    name: 'config-provider',
    kind: 'PodIntent',
    suffix: '',
    error: 'failed to apply conventions: the convention server did not answer',
  },
  {
    name: 'app-config',
    kind: 'ConfigMap',
    suffix: '-volumes',
    error:
      'unable to apply ytt template: struct has no .volumes field or method',
  },
  {
    name: 'config-writer',
    kind: 'Runnable',
    suffix: '-config-writer',
    error: 'failed to push the configuration: access denied',
  },
];

function conditionsOf(
  types: string[],
  status: string,
  reason: string,
  message = '',
) {
  return types.map(type => ({ type, status, reason, message }));
}

/** A status in Cartographer's shape. The annotation `sandbox.berth/fail-step` names a step that fails. */
export function statusOf(workload: Workload) {
  const { name, namespace, generation, annotations } = workload.metadata;
  const { volumes, berthStorage } = paramsOf(workload);
  const failing =
    annotations?.['sandbox.berth/fail-step'] ??
    (volumes || berthStorage ? undefined : 'app-config');
  const steps = STEPS.slice(workload.spec.source ? 0 : 1);
  const failure = steps.find(step => step.name === failing);

  const resources = steps.map((step, index) => {
    if (failure && index > steps.indexOf(failure)) {
      const waiting = `waiting to read a value from [${failure.name}]`;
      return {
        name: step.name,
        conditions: conditionsOf(
          ['ResourceSubmitted', 'Ready'],
          'Unknown',
          'MissingValueAtPath',
          waiting,
        ),
      };
    }
    return {
      name: step.name,
      stampedRef: { kind: step.kind, namespace, name: name + step.suffix },
      conditions: [
        ...conditionsOf(
          ['ResourceSubmitted'],
          'True',
          'ResourceSubmissionComplete',
        ),
        ...(step === failure
          ? conditionsOf(
              ['Healthy', 'Ready'],
              'False',
              'ReadyCondition',
              step.error,
            )
          : conditionsOf(['Healthy', 'Ready'], 'True', 'Ready')),
      ],
    };
  });
  return {
    observedGeneration: generation,
    supplyChainRef: { kind: 'ClusterSupplyChain', name: 'source-to-url' },
    conditions: [
      ...conditionsOf(['SupplyChainReady'], 'True', 'Ready'),
      ...(failure
        ? [
            ...conditionsOf(
              ['ResourcesSubmitted'],
              'Unknown',
              'MissingValueAtPath',
            ),
            ...conditionsOf(
              ['ResourcesHealthy', 'Ready'],
              'False',
              'HealthyConditionRule',
              failure.error,
            ),
          ]
        : conditionsOf(
            ['ResourcesSubmitted', 'ResourcesHealthy', 'Ready'],
            'True',
            'Ready',
          )),
    ],
    resources,
  };
}
