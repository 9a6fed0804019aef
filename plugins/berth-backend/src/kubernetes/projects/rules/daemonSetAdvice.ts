import { listInWords, shellCommand } from '@berth/backstage-plugin-berth-node';
import { kubectl } from '../../client/kubectl';
import { LABEL_POOL_EXEMPT, POOL_KEY } from '../../client/wellKnownNames';
import { LockedOut } from '../DaemonSetIndex';

const MOST_NAMES = 20;

export const EXEMPTION_WARNING =
  'Whoever may create pods in an exempt namespace can reach every pool.';

/** Such as "the DaemonSets a/b and 2 that you may not see". */
export function nameDaemonSets(daemonSets: LockedOut[]): string {
  const names = daemonSets.flatMap(({ named }) =>
    named ? `${named.namespace}/${named.name}` : [],
  );
  const hidden = daemonSets.length - names.length;
  const kind = daemonSets.length === 1 ? 'DaemonSet' : 'DaemonSets';
  if (names.length === 0) {
    return `${hidden} ${kind} that you may not see`;
  }
  const rest = hidden > 0 ? `, and ${hidden} that you may not see` : '';
  return `the ${kind} ${listInWords(names, MOST_NAMES)}${rest}`;
}

export function exemptCommand(namespace: string): string {
  return labelCommand(namespace, `${LABEL_POOL_EXEMPT}=true`);
}

/** How to let DaemonSets onto the nodes. The labels come first, or the guard would refuse the new pods on every node. */
export function letIn(daemonSets: LockedOut[], pool?: string) {
  const labels = new Set<string>();
  const patches: string[] = [];
  for (const { named } of daemonSets) {
    if (!named?.needs) {
      continue;
    }
    const { namespace, name, needs } = named;
    if (needs.label) {
      labels.add(
        needs.label === 'exempt'
          ? exemptCommand(namespace)
          : labelCommand(namespace, `${POOL_KEY}=${pool}`),
      );
    }
    // A merge patch would replace the tolerations that it has.
    const path = '/spec/template/spec/tolerations';
    const patch = needs.hasTolerations
      ? needs.tolerations.map(value => ({
          op: 'add',
          path: `${path}/-`,
          value,
        }))
      : [{ op: 'add', path, value: needs.tolerations }];
    if (needs.tolerations.length > 0) {
      patches.push(
        kubectl(
          named,
          ...['patch', `daemonset/${name}`, '--type=json'],
          ...['--patch', JSON.stringify(patch)],
        ),
      );
    }
  }
  const undecided = daemonSets.filter(({ named }) => named && !named.needs);
  const notes = [
    patches.length > 0 &&
      "A patch restarts that DaemonSet's pods on all nodes. Put the toleration in its manifest, chart or operator too, which would otherwise undo it.",
    undecided.length > 0 &&
      `No command here lets in ${nameDaemonSets(undecided)}. If the nodes need one, label its namespace ${LABEL_POOL_EXEMPT}=true, and Berth then prints the rest.`,
    (undecided.length > 0 ||
      daemonSets.some(({ named }) => named?.needs?.label === 'exempt')) &&
      EXEMPTION_WARNING,
  ];
  return {
    notes: notes.filter(note => note !== false),
    commands: [...labels, ...patches],
  };
}

function labelCommand(namespace: string, label: string): string {
  const words = ['label', 'namespace', namespace, label, '--overwrite'];
  return shellCommand('kubectl', ...words);
}
