import { InputError } from '@backstage/errors';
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

/** Reads a volume spec as `nomad volume register` does. An error never quotes the text. */
export function readVolumeSpec(
  source: string,
): Omit<VolumeSpec, 'namespace'> & { namespace?: string } {
  const { body, faults } = parseHcl(source);
  if (faults.length > 0) {
    throw faults[0].error;
  }
  const secrets = entriesOf(body, 'secrets').find(
    ({ value }) => value.kind !== 'body' || value.entries.length > 0,
  );
  if (secrets) {
    throw new HclError(
      secrets,
      "remove the secrets; they come from csiPlugins in Berth's config",
    );
  }
  const required = (key: string) => {
    const value = text(body, key);
    if (!value) {
      throw new InputError(`It needs ${key}.`);
    }
    return value;
  };
  if (required('type').toLowerCase() !== 'csi') {
    throw new InputError('Only a volume of type "csi" can be registered here.');
  }
  const [options] = blocks(body, 'mount_options');
  const request = blocks(body, 'topology_request').pop();
  const id = required('id');
  return {
    id,
    namespace: text(body, 'namespace') || undefined,
    name: text(body, 'name') || id,
    pluginId: required('plugin_id'),
    externalId: text(body, 'external_id') || id,
    minBytes: bytes(body, 'capacity_min'),
    maxBytes: bytes(body, 'capacity_max'),
    capabilities: blocks(body, 'capability', [
      'access_mode',
      'attachment_mode',
    ]).map(capability => ({
      accessMode: text(capability, 'access_mode') ?? '',
      attachmentMode: text(capability, 'attachment_mode') ?? '',
    })),
    fsType:
      options && text(only(options, ['fs_type', 'mount_flags']), 'fs_type'),
    mountFlags: (options ? entriesOf(options, 'mount_flags') : []).flatMap(
      entry =>
        (entry.value.kind === 'list' ? entry.value.items : [entry.value]).map(
          flag => literal(flag, entry),
        ),
    ),
    requiredTopologies:
      request &&
      topologies(only(request, ['required', 'preferred']), 'required'),
    preferredTopologies: request && topologies(request, 'preferred'),
    parameters: settings(body, 'parameters'),
    context: settings(body, 'context'),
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
