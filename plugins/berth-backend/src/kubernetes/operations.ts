import { LoggerService } from '@backstage/backend-plugin-api';
import { Operation, Settings } from '@berth/backstage-plugin-berth-node';
import { expandClaim, WatchedCluster } from './claims/expand/expandClaim';
import { KubernetesTargets } from './client/KubernetesTargets';
import {
  createProject,
  WatchedProjects,
} from './projects/create/createProject';
import { renderCsiResizer } from './setup/renderCsiResizer';
import { renderWorkloadType } from './setup/renderWorkloadType';
import { createWorkload } from './workloads/create/createWorkload';

export function createKubernetesOperations(options: {
  settings: Settings;
  clusters: Array<WatchedCluster & WatchedProjects>;
  logger: LoggerService;
}): Operation[] {
  const { settings, clusters, logger } = options;
  const { ownership, timing } = settings;
  const targets = new KubernetesTargets(
    clusters.map(({ config }) => config),
    { timeoutMilliseconds: timing.requestTimeout, logger },
  );
  return [
    createWorkload({ targets, ownership }),
    createProject({ targets, clusters, ownership }),
    expandClaim({ targets, clusters, ownership, grace: timing.grace }),
    renderCsiResizer,
    renderWorkloadType,
  ];
}
