/**
 * Writes text as an HCL 2 string that means just that text, with no interpolation.
 *
 * @public
 */
export function quoteHcl(text: string): string {
  const escaped = text
    .replace(/["\\]/g, '\\$&')
    .replace(
      /\p{Control}/gu,
      character =>
        `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
    // Doubling is the usual escape, but it would be misread after another sign, as in "$${".
    .replace(/(?<=[$%]{2})\{/g, '\\u007b')
    .replace(/([$%])\{/g, '$1$1{');
  return `"${escaped}"`;
}
