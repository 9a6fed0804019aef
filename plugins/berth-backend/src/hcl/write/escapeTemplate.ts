import { quoteHcl } from '@berth/backstage-plugin-berth-common';

/**
 * Escapes text for a place that HCL reads as a template without backslash escapes: a
 * heredoc, or a string of a task's `config`, which the Nomad client evaluates again.
 */
export function escapeTemplate(text: string): string {
  // Doubling works for one sign only. HCL also refuses a lone return and drops a leading
  // byte order mark. All of those can be had from a quoted string.
  return text.replace(/[$%]+[{\r\ufeff]?|[\r\ufeff]/g, found => {
    if (/^[$%]+$/.test(found)) {
      return found;
    }
    return /^[$%]\{$/.test(found)
      ? `${found[0]}${found}`
      : `\${${quoteHcl(found)}}`;
  });
}
