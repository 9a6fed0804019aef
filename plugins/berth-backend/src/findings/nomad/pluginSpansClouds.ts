import { listInWords } from '../listInWords';
import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { PluginFacts, PluginSubject } from './subjects';

/** One job over several datacenters is one cloud with one config, and so is a second job in the same datacenters. */
export function spansClouds({ controllers }: PluginFacts): boolean {
  const jobs = new Set(
    controllers.map(({ namespace, job }) => JSON.stringify([namespace, job])),
  );
  const datacentersOfJobs = Array.from(jobs, key =>
    controllers
      .filter(({ namespace, job }) => JSON.stringify([namespace, job]) === key)
      .map(({ datacenter }) => datacenter),
  );
  return datacentersOfJobs.some(one =>
    datacentersOfJobs.some(
      other => !one.some(datacenter => other.includes(datacenter)),
    ),
  );
}

export const pluginSpansClouds: Rule<PluginSubject> = ({ plugin, region }) => {
  if (!spansClouds(plugin)) {
    return undefined;
  }
  const controllers = listInWords(
    plugin.controllers.map(({ job, datacenter }) => `${job} in ${datacenter}`),
  );
  return {
    code: 'plugin-spans-clouds',
    severity: 'critical',
    summary: `The plugin ${plugin.id} has controllers from ${controllers}, and Nomad sends every call to one of them, whichever cloud the disk is in.`,
    fix: {
      description:
        "Give each cloud's jobs a csi_plugin id of their own, then deregister each volume and register it under its cloud's id. Delete no volume until then.",
      command: nomadCommand(
        'plugin status',
        { region, type: 'csi' },
        plugin.id,
      ),
    },
  };
};
