import { Entity } from '@backstage/catalog-model';
import { createComponentExtension } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import {
  isBerthCsiPlugin,
  isBerthNodePool,
  isBerthPool,
  isBerthProject,
  isBerthVolume,
  isBerthWorkload,
} from '../entityFilters';
import {
  EntityBerthCsiPluginCard,
  EntityBerthNodePoolCard,
  EntityBerthPoolCard,
  EntityBerthProjectCard,
  EntityBerthVolumeCard,
  EntityBerthWorkloadCard,
} from './cards';
import { berthPlugin } from './plugin';

const cards = [
  { fits: isBerthVolume, Card: EntityBerthVolumeCard },
  { fits: isBerthPool, Card: EntityBerthPoolCard },
  { fits: isBerthCsiPlugin, Card: EntityBerthCsiPluginCard },
  { fits: isBerthNodePool, Card: EntityBerthNodePoolCard },
  { fits: isBerthWorkload, Card: EntityBerthWorkloadCard },
  { fits: isBerthProject, Card: EntityBerthProjectCard },
];

function FittingCard(): JSX.Element | null {
  const { entity } = useEntity();
  const Card = cards.find(({ fits }) => fits(entity))?.Card;
  return Card ? <Card /> : null;
}

/**
 * Whether the entity is of any type that Berth provides.
 *
 * @public
 */
export function isBerthResource(entity: Entity): boolean {
  return cards.some(({ fits }) => fits(entity));
}

/**
 * Whichever card fits the current resource. Goes with {@link isBerthResource}.
 *
 * @public
 */
export const EntityBerthResourceCard: () => JSX.Element | null =
  berthPlugin.provide(
    createComponentExtension({
      name: 'EntityBerthResourceCard',
      component: { sync: FittingCard },
    }),
  );
