import { choiceRoutes } from './choiceRoutes';
import { inventoryRoutes } from './inventoryRoutes';
import { poolRoutes } from './poolRoutes';
import { projectRoutes } from './projectRoutes';
import { ReadRoute } from './ReadRoute';

/** Every GET route. The router and the OpenAPI file are both made from this list. */
export const readRoutes: ReadRoute[] = [
  ...inventoryRoutes,
  ...poolRoutes,
  ...projectRoutes,
  ...choiceRoutes,
];
