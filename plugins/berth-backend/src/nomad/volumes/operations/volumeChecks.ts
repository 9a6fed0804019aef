import { describeSize } from '@berth/backstage-plugin-berth-common';
import {
  Check,
  CheckResult,
  listInWords,
} from '@berth/backstage-plugin-berth-node';
import { driverOf } from '../../sync/csiDrivers';
import { findPluginProblem } from '../rules/pluginRules';
import { satisfiesTopology, spellSegments } from '../rules/topology';
import { NomadTarget } from '../targets/NomadTargets';
import { FoundPlugin } from '../targets/RegionReader';

// No check of a Nomad volume is `optional`: a write that may destroy data must not go ahead on a refused read.

const LACKING = {
  creates: 'create a volume. Register one that exists instead',
  expands: 'expand a volume',
  takesSnapshots: 'take a snapshot',
};

const failing =
  (failure: CheckResult['failure']) =>
  (message: string): CheckResult => ({ failure, message });

export const conflict = failing('conflict');
export const invalid = failing('invalid');
export const notFound = failing('not-found');

/** Lets several checks share one read, which starts when the first of them needs it. */
export function once<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let result: Promise<Value> | undefined;
  return () => (result ??= read());
}

export function pluginCheck(
  id: string,
  plugin: FoundPlugin | undefined,
  { reader, place: { region } }: NomadTarget,
  ability?: keyof typeof LACKING,
): Check {
  return {
    name: 'plugin',
    async run() {
      if (!plugin) {
        const others = listInWords(await reader.pluginIds(), 20) || 'none';
        return notFound(
          `There is no CSI plugin ${id}. ${region} has ${others}.`,
        );
      }
      const problem = findPluginProblem(plugin, region);
      if (problem) {
        return conflict(`${problem.summary} ${problem.fix.description}`);
      }
      return ability && !plugin[ability]
        ? invalid(`The plugin ${id} cannot ${LACKING[ability]}.`)
        : { message: `${id} is healthy.` };
    },
  };
}

// Nomad does not validate a topology, and it can never be changed.
export function topologyCheck(
  required: Array<Record<string, string>> = [],
  plugin: FoundPlugin | undefined,
): Check {
  return {
    name: 'topology',
    run() {
      const advertised = (plugin?.nodes ?? []).flatMap(({ segments }) =>
        segments ? [segments] : [],
      );
      if (
        advertised.length === 0 ||
        advertised.some(node => satisfiesTopology(node, required, plugin))
      ) {
        return { message: 'A node of the plugin can mount it.' };
      }
      const offered = listInWords(
        advertised.map(spellSegments).filter(Boolean),
      );
      return invalid(
        `No node of ${plugin?.id} has ${required.map(spellSegments).join(' or ')}. ${offered ? `Use what they advertise: ${offered}` : 'They advertise no topology, so leave it out'}.`,
      );
    },
  };
}

export function allocatedBytes(
  bytes: number,
  plugin: { provider?: string } | undefined,
): number {
  const { allocationBytes: unit = 1 } = driverOf(plugin);
  return Math.ceil(bytes / unit) * unit;
}

/** For a disk that the storage lists, or that it was not asked for. */
export function detachedResult(
  externalId: string,
  stored: { attached: boolean } | undefined,
  plugin: FoundPlugin | undefined,
): CheckResult {
  if (stored?.attached) {
    return conflict(
      `The disk ${externalId} is attached to a server. Detach it first.`,
    );
  }
  const message = `No other volume has the disk ${externalId}.`;
  return stored && plugin?.listsAttachments
    ? { message }
    : {
        notChecked: true,
        message: `${message} Its plugin does not tell whether a server outside Nomad uses it.`,
      };
}

export function sizeLimitCheck(
  bytes: number,
  { config: { name, write } }: NomadTarget,
): Check {
  const limit = write?.maxVolumeBytes ?? Infinity;
  return {
    name: 'size',
    run: () =>
      bytes > limit
        ? invalid(
            `${describeSize(bytes)} is over the limit of ${describeSize(limit)} on ${name}.`,
          )
        : { message: `It will have ${describeSize(bytes)}.` },
  };
}
