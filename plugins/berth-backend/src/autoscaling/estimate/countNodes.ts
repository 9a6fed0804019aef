import { NomadNodeSummary } from '@berth/backstage-plugin-berth-common';

/** The autoscaler counts servers, and Nomad lists a deleted one as down until it collects garbage. */
export function countNodes(members: NomadNodeSummary[]): number {
  return members.filter(node => node.status !== 'down').length;
}
