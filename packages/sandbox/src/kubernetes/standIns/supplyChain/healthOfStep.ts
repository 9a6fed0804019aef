import { KubernetesObject } from '../StandIn';

const ERRORS: Record<string, string> = {
  'source-provider':
    'failed to checkout and determine revision: repository not found',
  'image-provider': 'no buildpack groups passed detection',
  'config-provider':
    'failed to apply conventions: the convention server did not answer',
  'config-writer': 'failed to push the configuration: access denied',
};

/** What the object that a step made says of itself. A Workload's annotations name a step that fails, or never ends. */
export function healthOfStep(step: string, { metadata }: KubernetesObject) {
  const { annotations = {} } = metadata;
  if (annotations['sandbox.berth/fail-step'] === step) {
    return { status: 'False', message: ERRORS[step] ?? 'it failed' };
  }
  return annotations['sandbox.berth/stall-step'] === step
    ? { status: 'Unknown', message: 'it has not finished' }
    : { status: 'True', message: '' };
}
