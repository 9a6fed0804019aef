import { listInWords, shellCommand } from '@berth/backstage-plugin-berth-node';
import { kubectl } from '../../client/kubectl';
import { LABEL_POOL_EXEMPT, POOL_KEY } from '../../client/wellKnownNames';
import { LockedOut } from '../DaemonSetIndex';

const MOST_NAMES = 20;

// No command does this, since anyone can write a DaemonSet that looks like a node agent.
export const HOW_TO_EXEMPT = `label its namespace ${LABEL_POOL_EXEMPT}=true, which opens every pool to whoever may create pods there`;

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

/** How to let DaemonSets onto the nodes. The labels come first, or the guard would refuse the new pods on every node. */
export function letIn(daemonSets: LockedOut[], pool?: string) {
  const labels = new Set<string>();
  const patches: string[] = [];
  for (const { named } of daemonSets) {
    if (!named?.needs) {
      continue;
    }
    const { namespace, name, needs } = named;
    if (needs.poolLabel) {
      const words = ['namespace', namespace, `${POOL_KEY}=${pool}`];
      labels.add(shellCommand('kubectl', 'label', ...words, '--overwrite'));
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
    undecided.length > 0 &&
      `Decide whether the nodes need ${nameDaemonSets(undecided)}. To let one in, ${HOW_TO_EXEMPT}. Berth then prints the rest.`,
    patches.length > 0 &&
      "A patch restarts its DaemonSet's pods on all nodes. Also add the toleration to the chart or operator, which would undo it.",
  ];
  return {
    undecided,
    notes: notes.filter(note => note !== false),
    commands: [...labels, ...patches],
  };
}
