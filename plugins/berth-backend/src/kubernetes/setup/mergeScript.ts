import { hash } from 'node:crypto';
import { shellCommand } from '@berth/backstage-plugin-berth-node';
import { mergeTapValues } from './mergeTapValues';

/**
 * A script that makes the same edit to the user's own copy. It can be shown and published, since it holds
 * none of the file's text, and its checksum is of the file's layout alone, with every letter and digit masked.
 */
export function mergeScript(pasted: string): string {
  // Pasting changes line ends and the end of a file, so the script and this agree on one form.
  const source = `${pasted.replace(/^\ufeff|\r/g, '').replace(/(?<!\n)\n+$/, '')}\n`;
  const { start, end, text } = mergeTapValues(source).splice!;
  const bytesTo = (offset: number) =>
    Buffer.byteLength(source.slice(0, offset));
  const layout = hash('sha256', source.replace(/[A-Za-z0-9]/g, 'x'));
  return String.raw`#!/bin/sh
# Writes tap-values.merged.yaml: your tap-values.yaml, with the type server-with-volumes.
set -euC
umask 077
export LC_ALL=C
values=${'${1:-tap-values.yaml}'}
text=$(tr -d '\r' < "$values")
text=${`\${text#"$(printf '\\357\\273\\277')"}`}
layout=$(printf '%s\n' "$text" | tr 'A-Za-z0-9' '[x*]' | { sha256sum 2>/dev/null || shasum -a 256; })
if [ "${'${layout%% *}'}" != ${layout} ]; then
  echo "$values is not the file that this script was made for. Render it again." >&2
  exit 1
fi
newline='\n'
if grep -q "$(printf '\r')" < "$values"; then newline='\r\n'; fi
{
  printf '%s\n' "$text" | head -c ${bytesTo(start)}
  ${shellCommand('printf', '%s', text)}
  printf '%s\n' "$text" | tail -c +${bytesTo(end) + 1}
} | awk -v ORS="$newline" 1 > tap-values.merged.yaml
`;
}
