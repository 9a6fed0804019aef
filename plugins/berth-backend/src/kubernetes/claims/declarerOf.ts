import { CARTOGRAPHER, LABEL_WORKLOAD_NAME } from '../client/wellKnownNames';
import {
  DECLARATION_ANNOTATIONS as KEYS,
  Marks,
} from '../sync/collections/claims';
import { toOneLine } from '../sync/collections/KubernetesCollectionSpec';
import { ClaimFacts } from './ClaimFacts';

/** A tool that applies an object. `source` follows "set the size in", and `place` adds what else that takes. */
type Manager = { kind: 'manager'; name: string; source: string; place: string };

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

/** The tool that applies an object of this kind. */
export function managerOf(
  { apiVersion, kind }: { apiVersion: string; kind: string },
  marks: Marks,
): Manager | undefined {
  const group = apiVersion.replace(/\/?[^/]*$/, '');
  return gitOpsToolOf(marks, kind, `${group}/${kind}`) ?? kappOf(marks);
}

export function managerOfWorkload(marks: Marks): Manager | undefined {
  return managerOf({ apiVersion: CARTOGRAPHER, kind: 'Workload' }, marks);
}

export function managerOfStatefulSet(marks: Marks): Manager | undefined {
  return managerOf({ apiVersion: 'apps/v1', kind: 'StatefulSet' }, marks);
}

function gitOpsToolOf(
  { namespace, name, labels, annotations, writtenByArgo }: Marks,
  noun: string,
  groupAndKind: string,
): Manager | undefined {
  // Argo CD ignores a tracking id that was copied from another object.
  const [application, ...tracked] = annotations[KEYS.argo]?.split(':') ?? [];
  // Argo CD can also track by the instance label, but most charts and operators set that too.
  const argoApplication =
    tracked.join(':') === `${groupAndKind}:${namespace}/${name}`
      ? application
      : (labels['argocd.argoproj.io/instance'] ??
        (writtenByArgo ? labels['app.kubernetes.io/instance'] : undefined));

  // A HelmRelease comes before Helm, whose annotations its objects also have.
  return (
    manager(
      'the Flux HelmRelease',
      'its values',
      labels['helm.toolkit.fluxcd.io/name'],
      labels['helm.toolkit.fluxcd.io/namespace'],
    ) ??
    manager(
      'the Flux Kustomization',
      `the ${noun}'s manifest in its source`,
      labels['kustomize.toolkit.fluxcd.io/name'],
      labels['kustomize.toolkit.fluxcd.io/namespace'],
    ) ??
    manager('the Argo CD application', 'its source', argoApplication) ??
    manager(
      'the Helm release',
      'its values, and upgrade it',
      annotations[KEYS.helmRelease],
      annotations[KEYS.helmNamespace],
    )
  );
}

function kappOf({ annotations }: Marks): Manager | undefined {
  const source = 'the manifest that it deploys';
  return annotations[KEYS.kapp]
    ? { kind: 'manager', name: 'kapp', source, place: source }
    : undefined;
}

function manager(
  title: string,
  place: string,
  name?: string,
  namespace?: string,
): Manager | undefined {
  const object = toOneLine(namespace ? `${namespace}/${name}` : name);
  const [source] = place.split(', ');
  return name
    ? { kind: 'manager', name: `${title} ${object}`, source, place }
    : undefined;
}
