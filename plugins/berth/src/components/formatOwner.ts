/** An owner's reference without the parts that most owners share. */
export function formatOwner(owner: string): string {
  return owner.replace(/^group:/, '').replace(/(^|:)default\//, '$1');
}
