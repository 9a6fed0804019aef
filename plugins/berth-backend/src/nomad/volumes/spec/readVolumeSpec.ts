import { InputError } from '@backstage/errors';
import { isNearMatch } from '@berth/backstage-plugin-berth-node';
import {
  HclBody,
  HclEntry,
  HclError,
  HclValue,
  readBlocks,
} from '../../hcl/HclBody';
import { parseHcl } from '../../hcl/parseHcl';
import { VolumeSpec } from './VolumeSpec';

const SECRET_KEY = /pass|secret|token|credential|key$/i;
const UNITS = 'kmgtpe';
const ACCESS_MODES = [
  'single-node-writer',
  'single-node-reader-only',
  'single-node-single-writer',
  'single-node-multi-writer',
  'multi-node-reader-only',
  'multi-node-single-writer',
  'multi-node-multi-writer',
];
const KEYS = [
  ...['id', 'namespace', 'name', 'type', 'plugin_id', 'external_id'],
  ...['capacity_min', 'capacity_max', 'capability', 'mount_options'],
  ...['topology_request', 'parameters', 'context', 'secrets'],
  // These only matter to a create, and before Nomad 1.1 the modes had no block.
  ...['snapshot_id', 'clone_id', 'access_mode', 'attachment_mode'],
];

/** Reads a volume spec as `nomad volume register` does, and finds all its problems at once. None quotes a value. */
export function readVolumeSpec(source: string): {
  spec?: Omit<VolumeSpec, 'namespace'> & { namespace?: string };
  problems: string[];
} {
  const { body, faults } = parseHcl(source);
  const problems = faults.map(({ error }) => error.message);
  if (problems.length > 0) {
    return { problems };
  }
  function attempt<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
      problems.push(error.message);
      return undefined;
    }
  }
  const optional = (key: string) => attempt(() => text(body, key) || undefined);
  const required = (key: string) =>
    attempt(() => text(body, key) || refuse(`It needs ${key}.`)) ?? '';

  body.entries.forEach(entry => attempt(() => checkEntry(entry)));
  if (!/^(csi)?$/i.test(required('type'))) {
    problems.push('Only a volume of type "csi" can be registered here.');
  }
  const id = required('id');
  const spec = {
    id,
    namespace: optional('namespace'),
    name: optional('name') ?? id,
    pluginId: required('plugin_id'),
    externalId: optional('external_id') ?? id,
    minBytes: attempt(() => bytes(body, 'capacity_min')),
    maxBytes: attempt(() => bytes(body, 'capacity_max')),
    capabilities: (
      attempt(() =>
        blocks(body, 'capability', ['access_mode', 'attachment_mode']),
      ) ?? []
    ).map(capability => ({
      accessMode:
        attempt(() => oneOf(capability, 'access_mode', ACCESS_MODES)) ?? '',
      attachmentMode:
        attempt(() =>
          oneOf(capability, 'attachment_mode', ['file-system', 'block-device']),
        ) ?? '',
    })),
    ...(attempt(() => mountOptions(body)) ?? { mountFlags: [] }),
    ...attempt(() => topologyRequest(body)),
    parameters: attempt(() => settings(body, 'parameters')),
    context: attempt(() => settings(body, 'context')),
  };
  if ((spec.minBytes ?? 0) > (spec.maxBytes ?? Infinity)) {
    problems.push('Its capacity_min is above its capacity_max.');
  }
  return { spec, problems };
}

function refuse(problem: string): never {
  throw new InputError(problem);
}

// The CLI ignores what it does not know, so a misspelt block would be lost without a word.
function checkEntry(entry: HclEntry): void {
  const { key = '', value } = entry;
  const name = key.toLowerCase();
  if (
    name === 'secrets' &&
    (value.kind !== 'body' || value.entries.length > 0)
  ) {
    throw new HclError(
      entry,
      "remove the secrets; they come from csiPlugins in Berth's config",
    );
  }
  if (!KEYS.includes(name)) {
    const meant = KEYS.find(known => isNearMatch(known, name));
    throw new HclError(
      entry,
      `a volume has no such setting${meant ? `; perhaps you mean ${meant}` : ''}`,
    );
  }
}

function oneOf(body: HclBody, key: string, values: string[]): string {
  const entry =
    entriesOf(body, key).pop() ?? refuse(`A capability needs ${key}.`);
  const value = literal(entry.value, entry);
  if (!values.includes(value)) {
    throw new HclError(entry, `${key} must be one of ${values.join(', ')}`);
  }
  return value;
}

function mountOptions(body: HclBody) {
  const [options] = blocks(body, 'mount_options');
  return {
    fsType:
      options && text(only(options, ['fs_type', 'mount_flags']), 'fs_type'),
    mountFlags: (options ? entriesOf(options, 'mount_flags') : []).flatMap(
      entry =>
        (entry.value.kind === 'list' ? entry.value.items : [entry.value]).map(
          flag => literal(flag, entry),
        ),
    ),
  };
}

function topologyRequest(body: HclBody) {
  const request = blocks(body, 'topology_request').pop();
  return {
    requiredTopologies:
      request &&
      topologies(only(request, ['required', 'preferred']), 'required'),
    preferredTopologies: request && topologies(request, 'preferred'),
  };
}

// The CLI ignores the case of keys, and uses the last value of a repeated one.
function entriesOf(body: HclBody, key: string): HclEntry[] {
  return body.entries.filter(entry => entry.key?.toLowerCase() === key);
}

function literal(value: HclValue, at: HclEntry): string {
  if (value.kind !== 'literal') {
    throw new HclError(
      at,
      'write a plain value here, with no expression or template in it',
    );
  }
  return String(value.value ?? '');
}

function text(body: HclBody, key: string): string | undefined {
  const entry = entriesOf(body, key).pop();
  return entry && literal(entry.value, entry);
}

function only(body: HclBody, keys: string[]): HclBody {
  const unexpected = body.entries.find(({ key }) => !keys.includes(key ?? ''));
  if (unexpected) {
    throw new HclError(
      unexpected,
      `only ${keys.join(' and ')} are allowed here`,
    );
  }
  return body;
}

function blocks(body: HclBody, type: string, keys?: string[]): HclBody[] {
  return readBlocks(body, type).map(block => {
    if (!block.body || block.body.incomplete || block.conditional) {
      throw new HclError(block, `write ${type} as a plain block`);
    }
    return keys ? only(block.body, keys) : block.body;
  });
}

function toRecord({ entries }: HclBody): Record<string, string> {
  return Object.fromEntries(
    entries.map(entry => [entry.key ?? '', literal(entry.value, entry)]),
  );
}

function topologies(
  request: HclBody,
  kind: string,
): Array<Record<string, string>> | undefined {
  const found = blocks(request, kind)
    .flatMap(list => blocks(list, 'topology'))
    .flatMap(topology => blocks(topology, 'segments'))
    .filter(({ entries }) => entries.length > 0);
  return found.length > 0 ? found.map(toRecord) : undefined;
}

// Nomad shows these to everyone who may read the volume.
function settings(
  body: HclBody,
  type: string,
): Record<string, string> | undefined {
  const entries = blocks(body, type).flatMap(block => block.entries);
  const secret = entries.find(({ key }) => SECRET_KEY.test(key ?? ''));
  if (secret) {
    throw new HclError(
      secret,
      "this looks like a secret; those come from csiPlugins in Berth's config",
    );
  }
  return entries.length > 0
    ? toRecord({ kind: 'body', entries, incomplete: false })
    : undefined;
}

// Unlike in a form, a bare number is bytes, "m" is a million, and a comma separates thousands.
function bytes(body: HclBody, key: string): number | undefined {
  const [entry] = entriesOf(body, key);
  const typed = entry && literal(entry.value, entry).toLowerCase();
  if (!typed) {
    return undefined;
  }
  const [, number, prefix, binary] =
    /^([\d.,]+) *(?:([kmgtpe])(i?))?b? *$/.exec(typed) ?? [];
  const value = Math.floor(
    Number(number?.replaceAll(',', '')) *
      (binary ? 1024 : 1000) ** (prefix ? UNITS.indexOf(prefix) + 1 : 0),
  );
  if (!Number.isSafeInteger(value)) {
    throw new HclError(
      entry,
      `write ${key} as a size like "20GiB", below 8 PiB`,
    );
  }
  return value || undefined;
}
