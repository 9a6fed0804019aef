import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { componentAnnotations } from '@berth/backstage-plugin-berth-common';
import { groupBy } from '../inventory/groupBy';
import { LabelledObject } from '../inventory/InventorySource';
import { parseLabelSelector } from './selectors/parseLabelSelector';

const { kubernetesId, kubernetesLabelSelector, kubernetesNamespace } =
  componentAnnotations;

interface Link {
  entityRef: string;
  namespace?: string;
  id?: string;
  selects?(labels: Record<string, string>): boolean;
}

/** Components by the annotations of the Kubernetes plugin, in which a selector comes before an id. */
export class KubernetesLinks {
  private readonly byId: Map<string, Link[]>;
  private readonly bySelector: Link[];

  constructor(components: Entity[]) {
    const links = components.map((entity): Link => {
      const annotations = entity.metadata.annotations ?? {};
      const selector = annotations[kubernetesLabelSelector];
      return {
        entityRef: stringifyEntityRef(entity),
        namespace: annotations[kubernetesNamespace] || undefined,
        ...(selector
          ? { selects: parseLabelSelector(selector) }
          : { id: annotations[kubernetesId] }),
      };
    });
    this.byId = groupBy(links, link => link.id || []);
    this.bySelector = links.filter(link => link.selects);
  }

  match({ namespace, labels }: LabelledObject): string[] {
    return [
      ...(this.byId.get(labels[kubernetesId]) ?? []),
      ...this.bySelector.filter(link => link.selects?.(labels)),
    ]
      .filter(link => (link.namespace ?? namespace) === namespace)
      .map(link => link.entityRef);
  }
}
