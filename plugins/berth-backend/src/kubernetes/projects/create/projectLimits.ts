import { ProjectUpdateInput } from '@berth/backstage-plugin-berth-common';
import { parseQuantity } from '../../client/parseQuantity';

export type Amounts = Record<string, string>;

export interface ContainerDefaults {
  defaultRequest?: Amounts;
  default?: Amounts;
}

interface ProjectLimits {
  hard?: Amounts;
  defaults?: ContainerDefaults;
}

const USUAL_REQUESTS = { cpu: '100m', memory: '128Mi' };

/** A project's quota and its containers' defaults, as Kubernetes spells them. What the input leaves out stays as in `present`. */
export function projectLimits(
  { quota = {}, limitRange = {}, containerDefaults = true }: ProjectUpdateInput,
  present: ProjectLimits = {},
): ProjectLimits {
  const hard = merge(present.hard, {
    'requests.cpu': quota.cpu,
    'requests.memory': quota.memory?.quantity,
    'requests.storage': quota.storage?.quantity,
    pods: quota.pods?.toString(),
  });
  const limits = merge(present.defaults?.default, {
    cpu: limitRange.cpuLimit,
    memory: limitRange.memoryLimit?.quantity,
  });
  // The API server copies a default limit to the default request, and refuses a request above the limit.
  const kept = present.defaults?.defaultRequest;
  const requests = merge(kept, {
    cpu: limitRange.cpuRequest ?? atMost(limits?.cpu, kept?.cpu),
    memory:
      limitRange.memoryRequest?.quantity ??
      atMost(limits?.memory, kept?.memory),
  });
  // Under a quota, a container that states no request is refused. A default limit counts as a request too.
  const usual = (resource: 'cpu' | 'memory') => {
    const total = hard?.[`requests.${resource}`];
    if (
      !containerDefaults ||
      !total ||
      requests?.[resource] ||
      limits?.[resource]
    ) {
      return undefined;
    }
    return atMost(total, USUAL_REQUESTS[resource]);
  };
  return {
    hard,
    defaults: merge(present.defaults as Record<string, Amounts>, {
      defaultRequest: merge(requests, {
        cpu: usual('cpu'),
        memory: usual('memory'),
      }),
      default: limits,
    }),
  };
}

function atMost(most?: string, wanted?: string): string | undefined {
  const [bound = Infinity, amount = 0] = [most, wanted].map(each =>
    parseQuantity(each, { thousandths: true }),
  );
  return bound < amount ? most : wanted;
}

/** Undefined if nothing is set. */
function merge<Value>(
  base: Record<string, Value> | undefined,
  changes: Record<string, Value | undefined>,
): Record<string, Value> | undefined {
  const entries = [
    ...Object.entries(base ?? {}),
    ...Object.entries(changes),
  ].filter((entry): entry is [string, Value] => entry[1] !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
