import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { HostVolumeSubject } from './subjects';

export const hostUnavailable: Rule<HostVolumeSubject> = ({
  volume,
  knowsNodes,
  region,
}) => {
  const { name, node, users } = volume;
  const finding = {
    code: 'host-unavailable',
    severity: users.length > 0 ? 'critical' : 'warning',
  } as const;
  if (!knowsNodes) {
    return undefined;
  }
  if (!node) {
    return {
      ...finding,
      summary: `The node of ${name} has left the cluster, and the data is on that machine alone.`,
      fix: {
        description:
          'Start the client again with its data directory, or restore the data into a new volume.',
        command: nomadCommand(
          'volume status',
          { region, namespace: volume.namespace, type: 'host' },
          volume.id,
        ),
      },
    };
  }
  if (['down', 'disconnected'].includes(node.status)) {
    return {
      ...finding,
      summary: `${name} is on the node ${node.name}, which is ${node.status}, and a host volume cannot move.`,
      fix: {
        description:
          'Bring the node back. Its events say when it was last heard from.',
        command: nomadCommand('node status', { region }, node.id),
      },
    };
  }
  // A drain that has finished leaves the node ineligible, which is just as closed to jobs.
  if (node.draining || !node.eligible) {
    return {
      ...finding,
      severity: users.some(user => user.allocations.length === 0)
        ? 'critical'
        : 'warning',
      summary: `${name} is on the node ${node.name}, which ${node.draining ? 'is draining' : 'takes no new allocations'}, and a host volume cannot move.`,
      fix: {
        description:
          'Once the work on the node is done, open it to jobs again. If it is being retired, copy the data off first.',
        command: nomadCommand(
          node.draining ? 'node drain -disable' : 'node eligibility -enable',
          { region },
          node.id,
        ),
      },
    };
  }
  return undefined;
};
