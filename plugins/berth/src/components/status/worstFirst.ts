import { Finding, Severity } from '@berth/backstage-plugin-berth-common';

export const SEVERITIES: Severity[] = ['critical', 'warning', 'info'];

export function worstFirst(findings: Finding[]): Finding[] {
  return [...findings].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
}
