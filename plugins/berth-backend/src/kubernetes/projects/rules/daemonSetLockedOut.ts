import { NODE_SET_TYPES, NodeSetRule } from '../NodeSetFacts';
import { letIn, nameDaemonSets } from './daemonSetAdvice';

export const daemonSetLockedOut: NodeSetRule = {
  code: 'daemonset-locked-out',
  title: 'A DaemonSet cannot start pods on the nodes',
  description:
    "A DaemonSet selects the nodes, and lacks the toleration, or has one that the guard refuses. A project reports its own. A pool reports node agents, which mount the node's file system or are in an exempt namespace, and any DaemonSet whose pod there could not come back. An agent that runs only on other nodes is information. Exempt its namespace, and add the toleration.",
  severities: ['warning', 'info'],
  types: NODE_SET_TYPES,
  replacedBy: ['daemonset-outside-selector', 'pods-refused'],
  evaluate({ facts: { lockedOut, project, pool, guard, selector } }) {
    if (!lockedOut) {
      return 'unknown';
    }
    const found = lockedOut
      .filter(
        each => each.byTaint.now || (each.byGuard && guard.state === 'denies'),
      )
      // While a node lacks the taint, node-untainted lists them with the same fix.
      .filter(({ named, isAgent, hasPod, byTaint }) =>
        project
          ? named?.namespace === project.namespace
          : (isAgent || hasPod) && !byTaint.soon,
      );
    if (found.length === 0) {
      return undefined;
    }
    const { notes, commands } = letIn(found, pool);
    const hasPods = found.some(({ hasPod }) => hasPod);
    const runsNowhere = found.some(({ wantsPods }) => !wantsPods);
    const causes = [
      found.some(({ byTaint }) => byTaint.now) && 'a toleration is missing',
      found.some(({ byGuard }) => byGuard) &&
        'the guard refuses a toleration in that namespace',
    ];
    return {
      severity: project || hasPods || runsNowhere ? 'warning' : 'info',
      failing: Boolean(project) && runsNowhere,
      summary: `No new pod of ${nameDaemonSets(found)} can start on the tainted nodes that match ${selector}, because ${causes.filter(Boolean).join(' or ')}.${hasPods ? ' A pod that is still there will not come back once it is deleted or updated.' : ''}`,
      fix: {
        description: [
          project
            ? "A DaemonSet does not get the project's default toleration, so its pod template needs it."
            : 'A driver or a storage agent that these nodes need must tolerate their taint, from an exempt namespace.',
          ...notes,
        ].join(' '),
        command: commands.join('\n') || undefined,
      },
    };
  },
};
