import { Rule } from '../Rule';
import { nomadCommand } from './nomadCommand';
import { PluginSubject } from './subjects';

// Nomad's expected counts are often wrong on working clusters, so only "none healthy" counts.
export const pluginUnhealthy: Rule<PluginSubject> = ({ plugin, region }) => {
  const lacking = [
    ...(plugin.controllerRequired && plugin.controllersHealthy === 0
      ? ['controller']
      : []),
    ...(plugin.nodesHealthy === 0 ? ['node'] : []),
  ];
  if (lacking.length === 0) {
    return undefined;
  }
  return {
    code: 'plugin-unhealthy',
    severity: 'critical',
    summary: `The plugin ${plugin.id} has no healthy ${lacking.join(' or ')}, so no new allocation can mount its volumes.`,
    fix: plugin.forgotten
      ? {
          description:
            "Nomad has no plugin of this id any more. Run the plugin's job again. To see the plugins that it has:",
          command: nomadCommand('plugin status', { region, type: 'csi' }),
        }
      : {
          description:
            "Find the plugin's allocations and read their logs, or run its job again if it has none. This is usually the platform team's to fix.",
          command: nomadCommand(
            'plugin status',
            { region, type: 'csi' },
            plugin.id,
          ),
        },
  };
};
