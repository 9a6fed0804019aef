import { Manifest } from '../../client/Manifest';

interface Requirement {
  key: string;
  operator: string;
  values?: string[];
}

export interface SupplyChain {
  metadata: { name: string };
  spec?: {
    selector?: Record<string, string>;
    selectorMatchExpressions?: Requirement[];
    selectorMatchFields?: Requirement[];
  };
}

/**
 * The names of the chains that Cartographer would choose: of those that get all that they ask,
 * the ones that ask most. Gives nothing if that depends on a JSONPath that Berth does not follow.
 */
export function selectSupplyChains(
  chains: SupplyChain[],
  workload: Manifest,
): string[] | undefined {
  const scores = chains.map(chain => scoreOf(chain, workload));
  const best = Math.max(1, ...scores);
  const chosen = chains.filter((_, index) => scores[index] === best);
  return chosen.some(({ spec }) => spec?.selectorMatchFields?.some(isOpaque))
    ? undefined
    : chosen.map(chain => chain.metadata.name);
}

/** A key may be any JSONPath, and Berth follows only a dotted one. */
function isOpaque({ key }: Requirement): boolean {
  return !/^[\w.]+$/.test(key);
}

function scoreOf({ spec = {} }: SupplyChain, workload: Manifest): number {
  const labels = workload.metadata.labels ?? {};
  const results = [
    ...Object.entries(spec.selector ?? {}).map(
      ([key, value]) => labels[key] === value,
    ),
    ...(spec.selectorMatchExpressions ?? []).map(requirement =>
      meets(requirement, labels[requirement.key]),
    ),
    ...(spec.selectorMatchFields ?? []).map(
      requirement =>
        isOpaque(requirement) ||
        meets(requirement, valueAt(workload, requirement.key)),
    ),
  ];
  return results.every(Boolean) ? results.length : 0;
}

function valueAt(workload: Manifest, path: string): unknown {
  return path
    .split('.')
    .filter(Boolean)
    .reduce<unknown>((value, key) => Object(value)[key], workload);
}

function meets({ operator, values }: Requirement, value: unknown): boolean {
  const listed = values?.some(candidate => candidate === value) ?? false;
  switch (operator) {
    case 'In':
      return listed;
    case 'NotIn':
      return !listed;
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    default:
      return false;
  }
}
