import { isDeepStrictEqual } from 'node:util';
import { Timing } from '../../config/readBerthConfig';
import { KubernetesClusterConfig } from '../../config/readKubernetesClusters';
import { pause } from '../../connection/pause';
import { matchesPattern } from '../../ownership/matchesPattern';
import { Namespace } from '../collections/namespaces';
import { KubernetesClient } from '../KubernetesClient';
import { Flavour } from '../write/ClusterReader';
import { Trial, trySelector } from './trySelector';

const TICK_MILLISECONDS = 1000;
// Admission plugins change only when the API server restarts.
const REFRESHES_BETWEEN_TRIALS = 5;

/** Tries a dry-run pod in each restricted project: when it appears or changes, and then now and again. */
export class SelectorTrials {
  private readonly writeClient?: KubernetesClient;
  private readonly results = new Map<
    string,
    { trial: Trial; setbacks: number; dueAt: number }
  >();

  constructor(
    private readonly options: {
      config: KubernetesClusterConfig;
      timing: Timing;
      namespaces(): Namespace[];
      readFlavour(): Promise<Flavour>;
    },
  ) {
    const { name, endpoint, write } = options.config;
    this.writeClient =
      write &&
      new KubernetesClient({
        name,
        endpoint: { ...endpoint, token: write.token },
        timeoutMilliseconds: options.timing.requestTimeout,
      });
  }

  resultFor(namespace: Namespace): Trial {
    return (
      this.results.get(keyOf(namespace))?.trial ?? {
        outcome: 'unknown',
        reason: this.obstacleTo(namespace) ?? 'No pod has been tried yet.',
      }
    );
  }

  async run(options: { signal: AbortSignal; onChange(): void }): Promise<void> {
    const { signal, onChange } = options;
    while (!signal.aborted && this.writeClient) {
      const projects = this.options
        .namespaces()
        .filter(namespace => !this.obstacleTo(namespace));
      const keys = new Set(projects.map(keyOf));
      for (const key of this.results.keys()) {
        if (!keys.has(key)) {
          this.results.delete(key);
        }
      }
      for (const project of projects) {
        if (await this.tryIfDue(project, signal)) {
          onChange();
        }
      }
      await pause(TICK_MILLISECONDS, signal);
    }
  }

  /** Resolves to whether the result changed. */
  private async tryIfDue(project: Namespace, signal: AbortSignal) {
    const { writeClient } = this;
    const { timing, readFlavour } = this.options;
    const labels = project.restriction?.labels;
    const last = this.results.get(keyOf(project));
    if (
      !writeClient ||
      !labels ||
      signal.aborted ||
      Date.now() < (last?.dueAt ?? 0)
    ) {
      return false;
    }
    const namespace = project.name;
    const tried = await trySelector({
      writeClient,
      readFlavour,
      namespace,
      labels,
      signal,
    });
    const keepsLast =
      tried.outcome === 'unknown' &&
      tried.passing &&
      last &&
      last.trial.outcome !== 'unknown';
    const trial = keepsLast ? last.trial : tried;

    // A new project refuses pods for a moment, so the first retries come soon.
    const setbacks =
      tried.outcome === 'applied' ? 0 : (last?.setbacks ?? 0) + 1;
    const wait = Math.min(
      REFRESHES_BETWEEN_TRIALS * timing.refreshInterval,
      setbacks ? 2 ** (setbacks - 1) * TICK_MILLISECONDS : Infinity,
    );
    this.results.set(keyOf(project), {
      trial,
      setbacks,
      dueAt: Date.now() + wait,
    });
    return !signal.aborted && !isDeepStrictEqual(last?.trial, trial);
  }

  private obstacleTo({ name, restriction }: Namespace): string | undefined {
    const { write } = this.options.config;
    if (!restriction?.labels) {
      return 'The selector is not of the form key=value, so no pod was tried.';
    }
    if (!write) {
      return 'Only a trial pod can tell, and Berth has no write credential for this cluster.';
    }
    return write.namespaces.some(pattern => matchesPattern(pattern, name))
      ? undefined
      : `Only a trial pod can tell, and write.namespaces does not admit ${name}.`;
  }
}

// A result says nothing of another selector, or of a new namespace of the same name.
function keyOf({ name, restriction }: Namespace): string {
  return [
    name,
    restriction?.uid,
    restriction?.flavour,
    restriction?.selector,
  ].join(' ');
}
