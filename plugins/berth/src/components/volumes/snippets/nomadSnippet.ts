import {
  NomadCsiVolume,
  NomadHostVolume,
  quoteHcl,
} from '@berth/backstage-plugin-berth-common';

type NomadVolume = NomadCsiVolume | NomadHostVolume;

interface NomadSnippet {
  /** The `volume` block of a group. */
  group: string;
  /** The `volume_mount` block of a task. */
  task: string;
  /** For a volume named like `data[0]`: the index of the allocation that gets it. */
  allocationIndex?: string;
}

const USUAL_CAPABILITY = {
  accessMode: 'single-node-writer',
  attachmentMode: 'file-system',
};

/** The blocks with which a job mounts this volume. */
export function nomadSnippet(volume: NomadVolume): NomadSnippet {
  const isCsi = volume.type === 'nomad-csi-volume';
  // A job asks for a CSI volume by its id, and for a host volume by its name.
  const name = isCsi ? volume.id : volume.name;
  const [, source = name, allocationIndex] =
    name.match(/^(.+)\[(0|[1-9]\d*)\]$/s) ?? [];
  const capability = chooseCapability(volume);
  const readOnly =
    (!isCsi && volume.readOnly) || isReadOnly(capability?.accessMode);

  return {
    group: block(`volume ${quoteHcl(source)}`, {
      type: isCsi ? 'csi' : 'host',
      source,
      access_mode: capability?.accessMode,
      attachment_mode: capability?.attachmentMode,
      read_only: readOnly,
      per_alloc: allocationIndex !== undefined,
    }),
    task: block('volume_mount', {
      volume: source,
      destination: '/data',
      read_only: readOnly,
    }),
    allocationIndex,
  };
}

function isReadOnly(accessMode?: string) {
  return accessMode?.endsWith('reader-only');
}

/** Most jobs want a file system that they can write to. */
function chooseCapability({ type, capabilities = [] }: NomadVolume) {
  const fileSystems = capabilities.filter(
    ({ attachmentMode }) => attachmentMode === 'file-system',
  );
  const candidates = fileSystems.length > 0 ? fileSystems : capabilities;
  return (
    candidates.find(({ accessMode }) => !isReadOnly(accessMode)) ??
    candidates.at(0) ??
    // Nomad refuses a CSI volume block that has no modes.
    (type === 'nomad-csi-volume' ? USUAL_CAPABILITY : undefined)
  );
}

/** Leaves out what is unset or false, and aligns the rest as `nomad fmt` does. */
function block(
  header: string,
  attributes: Record<string, string | boolean | undefined>,
) {
  const entries = Object.entries(attributes).filter(([, value]) => value);
  const width = Math.max(...entries.map(([key]) => key.length));
  const lines = entries.map(
    ([key, value]) =>
      `  ${key.padEnd(width)} = ${typeof value === 'string' ? quoteHcl(value) : value}`,
  );
  return [`${header} {`, ...lines, '}'].join('\n');
}
