import { HostVolumeSpec, VolumeSpec } from './VolumeSpec';

// Volume specs are HCL 1, which has no interpolation but does pair the braces after a dollar sign.
const quote = (text: string) =>
  JSON.stringify(text).replaceAll('${', '$\\u007b');

type Value = string | string[] | undefined;

function attributes(values: Record<string, Value>): string[] {
  const given = Object.entries(values).filter(([, value]) => value?.length);
  const width = Math.max(...given.map(([key]) => key.length));
  return given.map(
    ([key, value = '']) =>
      `${key.padEnd(width)} = ${Array.isArray(value) ? `[${value.map(quote).join(', ')}]` : quote(value)}`,
  );
}

function block(name: string, lines: string[]): string[] {
  return lines.length > 0
    ? [`${name} {`, ...lines.map(line => `  ${line}`), '}']
    : [];
}

function map(name: string, values: Record<string, string> = {}): string[] {
  return block(
    name,
    Object.entries(values).map(
      ([key, value]) => `${quote(key)} = ${quote(value)}`,
    ),
  );
}

function size(bytes: number | undefined): string | undefined {
  return bytes && bytes % 2 ** 30 === 0
    ? `${bytes / 2 ** 30}GiB`
    : bytes?.toString();
}

function paragraphs(...parts: string[][]): string {
  return `${parts
    .filter(lines => lines.length > 0)
    .map(lines => lines.join('\n'))
    .join('\n\n')}\n`;
}

function capability({
  accessMode,
  attachmentMode,
}: VolumeSpec['capabilities'][number]): string[] {
  return block(
    'capability',
    attributes({ access_mode: accessMode, attachment_mode: attachmentMode }),
  );
}

/** A spec for `nomad volume create` or `nomad volume register`. */
export function renderVolumeSpec(spec: VolumeSpec): string {
  const topologies = (name: string, list: Array<Record<string, string>> = []) =>
    block(
      name,
      list.flatMap(segments => block('topology', map('segments', segments))),
    );
  return paragraphs(
    attributes({
      type: 'csi',
      id: spec.id,
      name: spec.name,
      namespace: spec.namespace,
      plugin_id: spec.pluginId,
      external_id: spec.externalId,
      snapshot_id: spec.snapshotId,
      capacity_min: size(spec.minBytes),
      capacity_max: size(spec.maxBytes),
    }),
    ...spec.capabilities.map(capability),
    block(
      'mount_options',
      attributes({ fs_type: spec.fsType, mount_flags: spec.mountFlags }),
    ),
    block('topology_request', [
      ...topologies('required', spec.requiredTopologies),
      ...topologies('preferred', spec.preferredTopologies),
    ]),
    map('parameters', spec.parameters),
    map('context', spec.context),
  );
}

export function renderHostVolumeSpec(spec: HostVolumeSpec): string {
  return paragraphs(
    attributes({
      type: 'host',
      name: spec.name,
      namespace: spec.namespace,
      plugin_id: spec.pluginId,
      node_pool: spec.nodePool,
      capacity_min: size(spec.bytes),
      capacity_max: size(spec.bytes),
    }),
    capability({
      accessMode: 'single-node-writer',
      attachmentMode: 'file-system',
    }),
    block(
      'constraint',
      spec.datacenter
        ? [
            'attribute = "${node.datacenter}"',
            `value     = ${quote(spec.datacenter)}`,
          ]
        : [],
    ),
  );
}
