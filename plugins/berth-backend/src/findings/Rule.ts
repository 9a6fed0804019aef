import { Finding } from '@berth/backstage-plugin-berth-common';

/** A pure judgement. Where Berth could not read what a rule needs, it finds nothing. */
export type Rule<Subject> = (subject: Subject) => Finding | undefined;

export const SEVERITIES = ['critical', 'warning', 'info'] as const;

/** What the rules find, the worst first. */
export function judge<Subject>(
  rules: Rule<Subject>[],
  subject: Subject,
): Finding[] {
  return rules
    .flatMap(rule => rule(subject) ?? [])
    .sort(
      (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
    );
}
