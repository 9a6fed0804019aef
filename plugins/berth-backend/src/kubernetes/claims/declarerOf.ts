import {
  gitOpsToolOf,
  kappOf,
  Manager,
  manager,
  managerOfStatefulSet,
} from '../change/managerOf';
import { LABEL_WORKLOAD_NAME } from '../client/wellKnownNames';
import { DECLARATION_ANNOTATIONS as KEYS } from '../sync/collections/claims';
import { ClaimFacts } from './ClaimFacts';

type Declarer = Manager | { kind: 'workload'; name: string };

type Facts = Pick<ClaimFacts, 'claim' | 'statefulSet'>;

export function claimPatch(storage: string) {
  return { spec: { resources: { requests: { storage } } } };
}

/**
 * What keeps applying a claim's size, or undefined if the claim itself may be patched.
 * After a patch the API server refuses the old size. That stops the tool's deployments,
 * and Flux with `force` then deletes the claim.
 */
export function declarerOf(facts: Facts): Declarer | undefined {
  return facts.claim.annotations[KEYS.resize] === 'claim'
    ? undefined
    : toolOf(facts);
}

/** Names the tool that declares a claim, or the StatefulSet that it comes from. */
export function declaredBy(facts: Facts): string | undefined {
  const tool = toolOf(facts);
  if (tool) {
    return tool.kind === 'workload' ? `the Workload ${tool.name}` : tool.name;
  }
  const { statefulSet } = facts;
  const ofSet = statefulSet && managerOfStatefulSet(statefulSet.marks);
  return ofSet && `${ofSet.name}, through the StatefulSet ${statefulSet.name}`;
}

function toolOf({ claim, statefulSet }: Facts): Declarer | undefined {
  // What a claim inherits from its StatefulSet says nothing about it. One that Argo CD made inherited nothing.
  const inherited = (!claim.writtenByArgo && statefulSet?.passedOn) || [];
  const own = (marks: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(marks).filter(([key]) => !inherited.includes(key)),
    );
  const labels = own(claim.labels);
  const annotations = own(claim.annotations);

  const workload = labels[LABEL_WORKLOAD_NAME];
  if (workload && claim.name === `${workload}-volumes`) {
    return { kind: 'workload', name: workload };
  }
  const marks = { ...claim, labels, annotations };
  return (
    gitOpsToolOf(marks, 'claim', '/PersistentVolumeClaim') ??
    manager(
      'kapp, for the Workload',
      "the Workload or its supply chain's template",
      workload,
    ) ??
    kappOf(marks)
  );
}
