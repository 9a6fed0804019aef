import { toYaml } from './toYaml';

/** The catalog's Component for something that was rendered, with the annotations that tie the two together. */
export function componentFile(options: {
  name: string;
  owner: string;
  system?: string;
  annotations: Record<string, string>;
}) {
  const { name, owner, system, annotations } = options;
  return {
    path: 'catalog-info.yaml',
    content: toYaml({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Component',
      metadata: { name, annotations },
      spec: { type: 'service', lifecycle: 'experimental', owner, system },
    }),
  };
}
