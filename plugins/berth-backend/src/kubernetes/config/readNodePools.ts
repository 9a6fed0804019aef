import { KubernetesValidatorFunctions as valid } from '@backstage/catalog-model';
import { ConfigSection } from '@berth/backstage-plugin-berth-node';

export interface KubernetesNodePoolConfig {
  name: string;
  selector: Record<string, string>;
  groups: string[];
}

export function readNodePools(
  cluster: ConfigSection,
): KubernetesNodePoolConfig[] {
  const names = new Set<string>();
  return cluster.sections('nodePools').map(pool => {
    const name = pool.config.getString('name');
    if (!valid.isValidLabelValue(name) || names.has(name)) {
      throw pool.invalid(
        'name',
        'it must be a label value that no other pool has.',
      );
    }
    names.add(name);
    return {
      name,
      selector: readSelector(pool),
      groups: pool.principals('groups'),
    };
  });
}

// A namespace accepts a malformed selector, and then refuses every pod.
function readSelector(pool: ConfigSection): Record<string, string> {
  const selector = readLabels(pool, 'selector');
  if (Object.keys(selector).length === 0) {
    throw pool.invalid(
      'selector',
      'give at least one node label, like { type: special }.',
    );
  }
  return selector;
}

export function readLabels(
  section: ConfigSection,
  path: string,
): Record<string, string> {
  // Label keys have dots and slashes, which the config reader would take for a path.
  const labels = section.config.getOptional(path) ?? {};
  if (typeof labels !== 'object' || Array.isArray(labels)) {
    throw section.invalid(path, 'give labels, like { type: special }.');
  }
  return Object.fromEntries(
    Object.entries(labels).map(([key, value]) => {
      if (
        !valid.isValidLabelKey(key) ||
        !valid.isValidLabelValue(String(value))
      ) {
        throw section.invalid(
          path,
          `"${key}: ${value}" is not a Kubernetes label.`,
        );
      }
      return [key, String(value)];
    }),
  );
}
