import { Finding, VolumeAction } from '@berth/backstage-plugin-berth-common';
import { EXPAND_CLAIM } from './templateFor';

/** A volume's findings, without the button to a template that would refuse this viewer. */
export function permittedFixes(
  findings: Finding[],
  allowed: VolumeAction[],
): Finding[] {
  return findings.map(finding =>
    finding.fix.template?.name === EXPAND_CLAIM && !allowed.includes('expand')
      ? { ...finding, fix: { ...finding.fix, template: undefined } }
      : finding,
  );
}
