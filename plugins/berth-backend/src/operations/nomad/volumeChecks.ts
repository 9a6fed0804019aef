import { formatSize } from '@berth/backstage-plugin-berth-common';
import { listInWords } from '../../findings/listInWords';
import { csiPluginRules } from '../../findings/nomad';
import { satisfiesTopology } from '../../findings/nomad/satisfiesTopology';
import { spellSegments } from '../../findings/nomad/topologyUnsatisfiable';
import { judge } from '../../findings/Rule';
import { FoundPlugin } from '../../nomad/write/RegionReader';
import { Check, Verdict } from '../runChecks';
import { NomadTarget } from './NomadTargets';

const GIB = 2 ** 30;

/**
 * A check of facts that were read beforehand. A read inside a check that is
 * refused counts as "not checked", and no write to a volume may go ahead on that.
 */
export function verdict(
  name: string,
  passed: string,
  ...refusals: Array<Verdict | false | undefined>
): Check {
  return {
    name,
    run: async () =>
      refusals.find((refusal): refusal is Verdict => Boolean(refusal)) ?? {
        message: passed,
      },
  };
}

/** Resolves to the plugin, if it exists, and the check that it is fit for a write. */
export async function checkPlugin(
  id: string,
  { reader, place }: NomadTarget,
): Promise<{ plugin?: FoundPlugin; check: Check }> {
  const plugin = await reader.findPlugin(id);
  if (!plugin) {
    const others = listInWords(await reader.pluginIds(), 20) || 'none';
    return {
      check: verdict('plugin', '', {
        failure: 'not-found',
        message: `There is no CSI plugin ${id}. ${place.region} has ${others}.`,
      }),
    };
  }
  const [finding] = judge(csiPluginRules, { plugin, region: place.region });
  return {
    plugin,
    check: verdict(
      'plugin',
      `${id} is healthy.`,
      finding && {
        failure: 'conflict',
        message: `${finding.summary} ${finding.fix.description}`,
      },
    ),
  };
}

// Nomad stores a topology unchecked, and it can never be changed.
export function topologyCheck(
  required: Array<Record<string, string>> = [],
  plugin: FoundPlugin | undefined,
): Check {
  const advertised = (plugin?.nodes ?? []).flatMap(({ segments }) =>
    segments ? [segments] : [],
  );
  const offered = listInWords(advertised.map(spellSegments).filter(Boolean));
  return verdict(
    'topology',
    'A node of the plugin can mount it.',
    advertised.length > 0 &&
      !advertised.some(node => satisfiesTopology(node, required)) && {
        failure: 'invalid',
        message: `No node of ${plugin?.id} has ${required.map(spellSegments).join(' or ')}. ${offered ? `Use what they advertise: ${offered}` : 'They advertise no topology, so ask for none'}.`,
      },
  );
}

/** Cinder allots whole GiB, but after an expansion reports what it was asked for. */
export function allottedBytes(
  bytes: number,
  provider: string | undefined,
): number {
  return provider === 'cinder.csi.openstack.org'
    ? Math.ceil(bytes / GIB) * GIB
    : bytes;
}

export function sizeLimitCheck(
  bytes: number,
  { config: { name, write } }: NomadTarget,
): Check {
  const limit = write?.maxVolumeBytes ?? Infinity;
  return verdict(
    'size',
    `It will have ${formatSize(bytes)}.`,
    bytes > limit && {
      failure: 'invalid',
      message: `${formatSize(bytes)} is over the limit of ${formatSize(limit)} on ${name}.`,
    },
  );
}
