import { Finding, Severity } from '@berth/backstage-plugin-berth-common';

const RANK: Record<Severity, number> = { critical: 0, warning: 1, info: 2 };

export function worstFirst(findings: Finding[]): Finding[] {
  return [...findings].sort((a, b) => RANK[a.severity] - RANK[b.severity]);
}
