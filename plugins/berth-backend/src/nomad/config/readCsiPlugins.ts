import { ConfigSection } from '@berth/backstage-plugin-berth-node';

type Settings = Record<string, string>;

/** An item of `csiPlugins`. */
export interface CsiPluginConfig {
  secrets?: Settings;
  parameters?: Settings;
  /** The parameters that each class adds or replaces, by its name. */
  classes: Map<string, Settings | undefined>;
  listDisks?: boolean;
  listSnapshots?: boolean;
}

/** By plugin id. */
export type CsiPluginConfigs = Map<string, CsiPluginConfig>;

export function readCsiPlugins(cluster: ConfigSection): CsiPluginConfigs {
  return readNamed(cluster.sections('csiPlugins'), 'id', plugin => ({
    secrets: readSettings(plugin, 'secrets', ['string']),
    parameters: readParameters(plugin),
    classes: readNamed(plugin.sections('classes'), 'name', readParameters),
    listDisks: plugin.config.getOptionalBoolean('listDisks'),
    listSnapshots: plugin.config.getOptionalBoolean('listSnapshots'),
  }));
}

function readNamed<Item>(
  sections: ConfigSection[],
  key: string,
  read: (section: ConfigSection) => Item,
): Map<string, Item> {
  const items = new Map<string, Item>();
  for (const section of sections) {
    const name = section.config.getString(key);
    if (items.has(name)) {
      throw section.invalid(key, `${name} is in this list twice.`);
    }
    items.set(name, read(section));
  }
  return items;
}

// CSI takes only text, but YAML reads `iops: 3000` as a number.
function readParameters(section: ConfigSection) {
  return readSettings(section, 'parameters', ['string', 'number', 'boolean']);
}

function readSettings(
  section: ConfigSection,
  key: string,
  types: string[],
): Settings | undefined {
  const settings = section.config.getOptional(key);
  if (!settings) {
    return undefined;
  }
  if (
    typeof settings !== 'object' ||
    Array.isArray(settings) ||
    Object.values(settings).some(value => !types.includes(typeof value))
  ) {
    throw section.invalid(key, 'write keys with text values.');
  }
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [name, String(value)]),
  );
}
