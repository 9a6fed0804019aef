import { CARTOGRAPHER } from '../client/wellKnownNames';
import {
  DECLARATION_ANNOTATIONS as KEYS,
  Marks,
} from '../sync/collections/claims';
import { toOneLine } from '../sync/collections/KubernetesCollectionSpec';

/** A tool that applies an object. `source` follows "set the size in", and `place` adds what else that takes. */
export type Manager = {
  kind: 'manager';
  name: string;
  source: string;
  place: string;
};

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

export function gitOpsToolOf(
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

export function kappOf({ annotations }: Marks): Manager | undefined {
  const source = 'the manifest that it deploys';
  return annotations[KEYS.kapp]
    ? { kind: 'manager', name: 'kapp', source, place: source }
    : undefined;
}

export function manager(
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
