import { block, writeHcl } from '../../hcl/write';

/** A file for `nomad namespace apply`. Berth takes the owner of what is in it from its meta. */
export function renderNamespace(name: string, owner: string): string {
  return writeHcl({ name }, block('meta', { owner }));
}
