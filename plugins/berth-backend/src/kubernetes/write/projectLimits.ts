import { ProjectCreateInput } from '@berth/backstage-plugin-berth-common';

/** A project's quota and its containers' defaults, as Kubernetes spells them. What is not asked for is absent. */
export function projectLimits({
  quota = {},
  limitRange = {},
}: ProjectCreateInput) {
  return {
    hard: stated({
      'requests.cpu': quota.cpu,
      'requests.memory': quota.memory?.quantity,
      'requests.storage': quota.storage?.quantity,
      pods: quota.pods?.toString(),
    }),
    defaults: stated({
      defaultRequest: stated({
        cpu: limitRange.cpuRequest,
        memory: limitRange.memoryRequest?.quantity,
      }),
      default: stated({
        cpu: limitRange.cpuLimit,
        memory: limitRange.memoryLimit?.quantity,
      }),
    }),
  };
}

function stated(fields: Record<string, string | object | undefined>) {
  const entries = Object.entries(fields).filter(
    ([, value]) => value !== undefined,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
