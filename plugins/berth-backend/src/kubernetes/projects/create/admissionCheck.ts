import { Check } from '@berth/backstage-plugin-berth-node';
import { KubernetesTarget } from '../../client/KubernetesTargets';
import { Namespace } from '../../sync/collections/namespaces';
import { AdmittedPod, ignoredPlugins, trialPod } from '../trialPod';

/**
 * Refuses a new project on a cluster that is known to ignore its annotations, since Berth could not
 * delete the namespace afterwards. Gives no check where nothing is known yet.
 */
export async function admissionCheck(options: {
  target: KubernetesTarget;
  name: string;
  /** A project of the cluster that has admitted a trial pod. */
  witness?: Namespace;
}): Promise<Check | undefined> {
  const { target, name, witness } = options;
  const { config, reader } = target;
  const isEks = await reader.isEks();
  if (!witness && !isEks) {
    return undefined;
  }
  return {
    name: 'admission-plugins',
    optional: true,
    async run() {
      if (await reader.findNamespace(name)) {
        return { message: `A trial pod in ${name} itself will decide.` };
      }
      // A webhook can do the plugins' work, so what a pod shows counts for more than the platform.
      const missing = witness ? await tryAgain(witness, target) : undefined;
      if (missing?.length === 0) {
        return { message: 'A trial pod in another project was confined.' };
      }
      if (!missing && !isEks) {
        const message = 'No other project admits a trial pod just now.';
        return { message, notChecked: true };
      }
      return {
        failure: 'invalid',
        message: isEks
          ? `cluster: ${config.name} runs on EKS, which lacks the admission plugin PodNodeSelector, so a project's pods could run on any node. Nothing was created.`
          : `cluster: ${config.name} ignores the annotations that tie a project to its nodes. Nothing was created. An administrator must start its API server with --enable-admission-plugins=${missing?.join(',')}.`,
      };
    },
  };
}

// The last result may be from before the API server was restarted with the plugins.
async function tryAgain(
  { name, restriction }: Namespace,
  target: KubernetesTarget,
): Promise<string[] | undefined> {
  try {
    const pod = await target
      .writerFor(name)
      .admit<AdmittedPod>(trialPod(name, 'kubernetes', target.config.trialPod));
    return ignoredPlugins(pod, {
      flavour: 'kubernetes',
      selector: restriction?.labels ?? {},
      tolerations: restriction?.managed ? restriction.tolerations : [],
    });
  } catch {
    return undefined;
  }
}
