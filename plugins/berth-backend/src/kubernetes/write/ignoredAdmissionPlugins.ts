import { hasLabels } from '../projects/hasLabels';
import { POOL_KEY, SELECTOR_PLUGINS } from '../projects/placementKeys';
import { ClusterWriter } from './ClusterWriter';
import { Project } from './projectManifests';
import { AdmittedPod, trialPod } from './trialPod';

/** Dry-runs a pod in the project, and names each admission plugin that left it untouched. */
export async function ignoredAdmissionPlugins(
  { input, pool, flavour }: Project,
  writer: ClusterWriter,
): Promise<string[]> {
  const { spec } = await writer.admit<AdmittedPod>(
    trialPod(input.name, flavour),
  );
  const selects = hasLabels(spec?.nodeSelector, pool.selector);
  const tolerates = spec?.tolerations?.some(
    ({ key, value }) => key === POOL_KEY && value === pool.name,
  );
  return [
    ...(selects ? [] : [SELECTOR_PLUGINS[flavour]]),
    ...(tolerates ? [] : ['PodTolerationRestriction']),
  ];
}
