import { stringify } from 'yaml';

/** Kubernetes reads YAML 1.1, where a name such as `on` or `no` is a boolean unless quoted. */
export function toYaml(document: object): string {
  return stringify(document, {
    compat: 'yaml-1.1',
    aliasDuplicateObjects: false,
    lineWidth: 0,
  });
}
